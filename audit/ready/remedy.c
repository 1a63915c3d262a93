#include "audit/ready/remedy.h"

#include "core/base/date.h"
#include "core/model/test_name.h"

enum { WAIVER_DAYS = 14 };

static char *unused_name(LbReadiness *readiness, const char *kind, const LbGate *gate)
{
    const char *subject = lb_text_after(gate->name, "max-");
    g_autofree char *stem = g_strdup_printf("%s-%s", subject ? subject : gate->name,
                                            lb_date_day(readiness->history->build->date).text);
    char *name = g_strdup(stem);
    for (guint number = MAX(gate->remedies->len + 1, 2);
         lb_config_section(readiness->history->config, kind, name) ||
         lb_strings_have(readiness->offered, name);
         number++) {
        g_free(name);
        name = g_strdup_printf("%s-%u", stem, number);
    }
    lb_strings_add(readiness->offered, name);
    return name;
}

/* A list has no escapes, so what it would misread, or a page take for markup, is matched by "?". */
static void add_globs(GString *text, const char *key, const LbStrings *names)
{
    if (!names)
        return;
    g_string_append_printf(text, "%s = ", key);
    for (size_t i = 0; i < names->len; i++) {
        g_autofree char *enabled = lb_same(key, "tests") ? lb_name_enabled(names->pdata[i]) : NULL;
        g_autofree char *glob =
            g_strdelimit(g_strdup(enabled ? enabled : names->pdata[i]), ";,*#\"'<>", '?');
        g_string_append_printf(text, "%s%s", i ? "; " : "", glob);
    }
    g_string_append_c(text, '\n');
}

static void add_remedy(LbGate *gate, GString *text, size_t tests)
{
    LbRemedy remedy = {g_string_free(text, false), tests};
    g_ptr_array_add(gate->remedies, g_memdup2(&remedy, sizeof remedy));
}

static void offer(LbReadiness *readiness, LbGate *gate, const char *kind, LbSelection selection,
                  const char *date_key, int64_t date)
{
    const LbStrings *const lists[] = {selection.subjects, selection.tests, selection.lanes};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        if (lists[i] && !lists[i]->len)
            return;
    g_autofree char *name = unused_name(readiness, kind, gate);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "[%s %s]\n", kind, name);
    if (selection.rule)
        g_string_append_printf(text, "rule = %s\n", selection.rule);
    add_globs(text, "subject", selection.subjects);
    add_globs(text, "tests", selection.tests);
    add_globs(text, "lanes", selection.lanes);
    g_string_append_printf(text, "%s = %s\nreason =\n", date_key, lb_date_day(date).text);
    add_remedy(gate, text, selection.tests ? selection.tests->len : 0);
}

void lb_offer_waiver(LbReadiness *readiness, LbGate *gate, LbSelection selection)
{
    offer(readiness, gate, "waiver", selection, "expires",
          readiness->history->build->date + WAIVER_DAYS * LB_DAY);
}

void lb_offer_acceptance(LbReadiness *readiness, LbGate *gate, LbSelection selection)
{
    offer(readiness, gate, "accepted", selection, "date", readiness->history->build->date);
}

void lb_offer_required_lanes(LbReadiness *readiness, LbGate *gate)
{
    LB_EACH (const LbColumn, column, readiness->window->columns) {
        if (column->lane->section || strpbrk(column->lane->name, "<>]"))
            continue;
        GString *text = g_string_new(NULL);
        g_string_printf(text, "[lane %s]\nrequired = true\n", column->lane->name);
        add_remedy(gate, text, 0);
    }
}
