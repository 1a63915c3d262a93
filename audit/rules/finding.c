#include "audit/rules/finding.h"

#include "audit/fleet/owners.h"

enum { MOST_EVIDENCE = 500 };

typedef struct {
    uint32_t test;
    const char *lane;
} Case;

const char *lb_severity_name(LbSeverity severity)
{
    static const char *const names[] = {"error", "warning", "note"};
    return names[severity];
}

static void free_place(void *data)
{
    LbPlace *place = data;
    g_free(place->file);
    g_free(place->text);
    g_free(place->test);
    g_free(place->shared_file);
    g_free(place->tracker);
    g_free(place);
}

LbFinding *lb_finding_new(const char *rule, const char *subject, const char *variant,
                          LbSeverity severity)
{
    LbFinding *finding = g_new(LbFinding, 1);
    *finding = (LbFinding){.id = g_strjoin(":", rule, subject, variant, NULL),
                           .subject = g_strdup(subject),
                           .rule = rule,
                           .variant = variant,
                           .severity = severity,
                           .lanes = lb_strings_new(),
                           .evidence = lb_strings_new(),
                           .remarks = g_ptr_array_new(),
                           .places = g_ptr_array_new_with_free_func(free_place),
                           .cases = g_array_new(false, false, sizeof(Case)),
                           .test_ids = g_hash_table_new(NULL, NULL),
                           .tests = lb_strings_new(),
                           .unwaived_tests = lb_strings_new(),
                           .waivers = lb_strings_new(),
                           .owners = lb_strings_new()};
    return finding;
}

void lb_finding_free(LbFinding *finding)
{
    g_free(finding->id);
    g_free(finding->subject);
    g_free(finding->message);
    g_free(finding->fix);
    g_ptr_array_unref(finding->lanes);
    g_ptr_array_unref(finding->evidence);
    g_ptr_array_unref(finding->remarks);
    g_ptr_array_unref(finding->places);
    g_array_unref(finding->cases);
    g_hash_table_unref(finding->test_ids);
    g_ptr_array_unref(finding->tests);
    g_ptr_array_unref(finding->unwaived_tests);
    g_ptr_array_unref(finding->waivers);
    g_ptr_array_unref(finding->owners);
    g_free(finding);
}

void lb_finding_add(LbFinding *finding, uint32_t test, const char *lane)
{
    g_array_append_vals(finding->cases, &(Case){test, lane}, 1);
    if (test)
        g_hash_table_add(finding->test_ids, GUINT_TO_POINTER(test));
    lb_strings_add_once(finding->lanes, lane);
}

bool lb_finding_has(const LbFinding *finding, uint32_t test)
{
    return g_hash_table_contains(finding->test_ids, GUINT_TO_POINTER(test));
}

bool lb_finding_has_tests(const void *finding, G_GNUC_UNUSED const void *data)
{
    return g_hash_table_size(((const LbFinding *)finding)->test_ids) > 0;
}

static bool has_room(LbFinding *finding)
{
    bool room = finding->evidence->len < MOST_EVIDENCE;
    finding->more_evidence += !room;
    return room;
}

static void add_remark(LbFinding *finding, char *text)
{
    g_ptr_array_add(finding->evidence, text);
    g_ptr_array_add(finding->remarks, text);
}

void lb_finding_evidence(LbFinding *finding, const char *format, ...)
{
    if (!has_room(finding))
        return;
    va_list arguments;
    va_start(arguments, format);
    add_remark(finding, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void lb_finding_add_place(LbFinding *finding, const LbPlace *place)
{
    LB_EACH (const LbPlace, other, place->shared_file ? finding->places : NULL)
        if (other->line == place->line && lb_same(other->file, place->file))
            return;
    if (has_room(finding))
        lb_strings_printf(finding->evidence, "%s:%d: %s", place->file, (int)place->line,
                          place->text);
    LbPlace copy = {g_strdup(place->file),        place->line,
                    g_strdup(place->text),        g_strdup(place->test),
                    g_strdup(place->shared_file), g_strdup(place->tracker)};
    g_ptr_array_add(finding->places, g_memdup2(&copy, sizeof copy));
}

void lb_finding_say(LbFinding *finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = g_strdup_vprintf(format, arguments);
    g_free(finding->message);
    finding->message = message;
    va_end(arguments);
}

void lb_finding_advise(LbFinding *finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_free(finding->fix);
    finding->fix = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

LbPhrase lb_finding_tests(const LbFinding *finding)
{
    return lb_count(g_hash_table_size(finding->test_ids), "test");
}

const char *lb_finding_verb(const LbFinding *finding, const char *singular, const char *plural)
{
    return g_hash_table_size(finding->test_ids) == 1 ? singular : plural;
}

char *lb_finding_lanes(const LbFinding *finding)
{
    lb_strings_sort(finding->lanes);
    return lb_strings_join(finding->lanes, ", ", 3);
}

void lb_finding_find_owners(LbFinding *finding, const LbHistory *history)
{
    g_ptr_array_set_size(finding->owners, 0);
    GHashTableIter tests;
    g_hash_table_iter_init(&tests, finding->test_ids);
    for (void *test; g_hash_table_iter_next(&tests, &test, NULL);)
        g_ptr_array_extend_and_steal(finding->owners,
                                     lb_owners_of(history, GPOINTER_TO_UINT(test)));
    lb_strings_sort(finding->owners);
}

void lb_finding_settle(LbFinding *finding, const LbHistory *history, LbWaivers *waivers)
{
    finding->waived = true;
    for (size_t i = 0; i < MAX(finding->cases->len, 1); i++) {
        Case one = i < finding->cases->len ? g_array_index(finding->cases, Case, i) : (Case){0};
        const char *test = one.test ? lb_history_name(history, one.test) : NULL;
        const char *waiver =
            lb_waivers_cover(waivers, finding->rule, finding->subject, test, one.lane);
        finding->waived &= waiver != NULL;
        lb_strings_add_once(finding->waivers, waiver);
        lb_strings_add(finding->tests, test);
        lb_strings_add(finding->unwaived_tests, waiver ? NULL : test);
    }
    g_array_set_size(finding->cases, 0);
    lb_strings_sort(finding->tests);
    lb_strings_sort(finding->unwaived_tests);
    lb_strings_sort(finding->lanes);
    lb_finding_find_owners(finding, history);
    if (finding->more_evidence)
        add_remark(finding,
                   g_strdup_printf("and %s more", lb_number((int64_t)finding->more_evidence).text));
    if (!finding->message)
        lb_finding_say(finding, "%s", finding->subject);
    if (!finding->fix)
        lb_finding_advise(finding, "See the rule %s in the manual.", finding->rule);
}
