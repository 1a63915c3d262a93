#include "report/site/headline.h"

#include "audit/ready/tally.h"
#include "report/answers/findings.h"
#include "report/answers/ready.h"
#include "report/site/cause_views.h"
#include "report/site/change_views.h"
#include "report/site/links.h"

static void add_clause(json_t *clauses, const char *text, char *href)
{
    json_t *clause = json_pack("{s:s, s:b}", "text", text, "first", !json_array_size(clauses));
    lb_view_take_href(clause, "href", href);
    json_array_append_new(clauses, clause);
}

static void free_part(void *data)
{
    g_ptr_array_unref(((LbCause *)data)->failures);
    g_free(data);
}

/* Shallow copies of the causes, each with only the failures that the headline counts. */
static GPtrArray *counted_causes(const LbDiff *diff, bool only_new)
{
    GPtrArray *parts = g_ptr_array_new_with_free_func(free_part);
    LB_EACH (const LbCause, cause, diff->causes) {
        if (only_new && !cause->is_new)
            continue;
        LbCause *part = g_memdup2(cause, sizeof *cause);
        part->failures = g_ptr_array_new();
        LB_EACH (LbFailure, failure, cause->failures)
            if (!only_new || failure->is_new == LB_TRUE)
                g_ptr_array_add(part->failures, failure);
        g_ptr_array_add(parts, part);
    }
    return parts;
}

/* This and the next return whether they told of something that may block. */
static bool add_failure_clause(const LbSite *site, json_t *clauses)
{
    const LbDiff *diff = site->diff;
    bool only_new = false, any_words = false;
    LB_EACH (const LbCause, cause, diff->causes)
        only_new |= cause->is_new;
    g_autoptr(GPtrArray) causes = counted_causes(diff, only_new);
    int64_t failures = 0, waived = 0;
    LB_EACH (const LbCause, cause, causes) {
        any_words |= cause->has_words;
        failures += cause->failures->len;
        LB_EACH (const LbFailure, failure, cause->failures)
            waived += lb_failure_waiver(site->waivers, failure->test, failure->lane) != NULL;
    }
    if (!failures) {
        add_clause(clauses, "no failures", lb_page_href(site, "changes", NULL, NULL));
        return false;
    }
    g_autoptr(GString) text =
        g_string_new(lb_count(failures, only_new ? "new failure" : "failure").text);
    if (any_words)
        g_string_append_printf(text, " from %s", lb_count(causes->len, "cause").text);
    else
        g_string_append(text, " with no error text");
    if (diff->lanes_compared && !only_new)
        g_string_append(text, ", none new");
    if (waived)
        g_string_append_printf(text, ", %s waived",
                               waived == failures ? "all" : lb_number(waived).text);
    add_clause(
        clauses, text->str,
        lb_list_href(site, &lb_cause_list, only_new ? "New failures" : "All failures", causes));
    return waived < failures;
}

static bool stops_running(const void *shared, G_GNUC_UNUSED const void *unused)
{
    return lb_change_stops_running(((const LbSharedChange *)shared)->change);
}

static bool add_coverage_clause(const LbSite *site, json_t *clauses)
{
    g_autoptr(GPtrArray) changes = lb_diff_shared_changes(site->diff, LB_SILENCED, NULL);
    for (LbFate fate = LB_LOST; fate <= LB_REMOVED; fate++)
        g_ptr_array_extend_and_steal(changes, lb_diff_shared_changes(site->diff, fate, NULL));
    lb_array_keep(changes, stops_running, NULL);
    g_autoptr(LbStrings) stopped = lb_strings_new();
    LB_EACH (const LbSharedChange, shared, changes)
        lb_strings_add(stopped, shared->change->test);
    lb_strings_sort(stopped);
    if (stopped->len) {
        g_autofree char *text =
            g_strdup_printf("%s stopped running", lb_count(stopped->len, "test").text);
        add_clause(clauses, text, lb_list_href(site, &lb_change_list, "Stopped running", changes));
    } else if (site->audit->never_ran->len) {
        g_autofree char *text = lb_never_ran_text(site->audit, "nowhere");
        add_clause(clauses, text, lb_page_href(site, "matrix", "show", "nowhere"));
    }
    return stopped->len > 0;
}

/* So that "no failures" is not the last word above NOT READY. */
static void add_gate_clause(const LbSite *site, json_t *clauses)
{
    g_autoptr(LbStrings) titles = lb_strings_new();
    LB_EACH (const LbGate, gate, site->ready->gates) {
        g_autofree char *title = g_strndup(gate->title, strcspn(gate->title, ","));
        *title = g_ascii_tolower(*title);
        lb_strings_add_once(titles, gate->passed == LB_FALSE ? title : NULL);
    }
    g_autofree char *names = lb_strings_join(titles, ", ", 3);
    g_autofree char *text = g_strconcat("held back by ", names, NULL);
    if (titles->len)
        add_clause(clauses, text, lb_page_href(site, "readiness", NULL, NULL));
}

json_t *lb_headline_view(const LbSite *site)
{
    json_t *clauses = json_array();
    g_autofree char *roster = lb_roster_text(site->ready->roster);
    add_clause(clauses, roster, lb_page_href(site, "lanes", NULL, NULL));
    if (site->history->build->runs->len) {
        bool has_failures = add_failure_clause(site, clauses);
        if (!add_coverage_clause(site, clauses) && !has_failures)
            add_gate_clause(site, clauses);
    }
    return clauses;
}

char *lb_headline(const LbSite *site)
{
    json_auto_t *clauses = lb_headline_view(site);
    g_autoptr(LbStrings) texts = lb_strings_new();
    LB_EACH_JSON (clause, clauses)
        lb_strings_add(texts, lb_json_text(clause, "text"));
    return lb_strings_join(texts, "; ", 0);
}

char *lb_verdict_reasons(const LbReadyAnswer *ready)
{
    g_autoptr(LbStrings) reasons = lb_strings_new();
    LB_EACH (const LbGate, gate, ready->gates) {
        if (gate->passed == LB_TRUE)
            continue;
        g_autofree char *title = lb_gate_title(gate);
        g_autofree char *value = gate->detail_says_it_all ? g_strdup(gate->details->pdata[0])
                                                          : lb_measure_text(gate->value);
        bool repeats_tests = gate->value.kind == LB_MEASURE_COUNT && gate->tests->len &&
                             gate->tests->len < gate->value.number;
        if (repeats_tests)
            lb_strings_printf(reasons, "%s: %s (%s)", title, value,
                              lb_count(gate->tests->len, "test").text);
        else
            lb_strings_printf(reasons, "%s: %s", title, value);
    }
    return reasons->len ? lb_strings_join(reasons, " · ", 0) : g_strdup("Every gate passed");
}
