#include "audit/rules/finding.h"

enum { MOST_EVIDENCE = 500 };

typedef struct {
    uint32_t test;
    const char *lane;
} Case;

LbFinding *lb_finding(LbAudit *audit, const char *subject, const char *variant, LbSeverity severity)
{
    g_autofree char *id = g_strjoin(":", audit->rule, subject, variant, NULL);
    LbFinding *finding = g_hash_table_lookup(audit->findings_by_id, id);
    if (finding)
        return finding;
    finding = g_new0(LbFinding, 1);
    *finding = (LbFinding){.id = g_steal_pointer(&id),
                           .subject = g_strdup(subject),
                           .rule = audit->rule,
                           .variant = variant,
                           .rule_number = audit->rule_number,
                           .severity = severity,
                           .cases = g_array_new(false, false, sizeof(Case)),
                           .evidence = json_array(),
                           .locations = json_array(),
                           .named_lanes = json_array(),
                           .tests = g_hash_table_new(NULL, NULL)};
    g_hash_table_insert(audit->findings_by_id, finding->id, finding);
    g_ptr_array_add(audit->findings, finding);
    return finding;
}

const LbFinding *lb_finding_find(const LbAudit *audit, const char *rule, const char *subject)
{
    g_autofree char *id = g_strjoin(":", rule, subject, NULL);
    return g_hash_table_lookup(audit->findings_by_id, id);
}

void lb_finding_free(LbFinding *finding)
{
    g_free(finding->id);
    g_free(finding->subject);
    g_free(finding->message);
    g_free(finding->fix);
    g_array_unref(finding->cases);
    json_decref(finding->evidence);
    json_decref(finding->locations);
    json_decref(finding->named_lanes);
    g_hash_table_unref(finding->tests);
    g_free(finding);
}

void lb_finding_add(LbFinding *finding, uint32_t test, const char *lane)
{
    g_array_append_vals(finding->cases, &(Case){test, lane}, 1);
    if (test)
        g_hash_table_add(finding->tests, GUINT_TO_POINTER(test));
}

void lb_finding_evidence(LbFinding *finding, const char *format, ...)
{
    if (json_array_size(finding->evidence) >= MOST_EVIDENCE) {
        finding->more_evidence++;
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    json_array_append_new(finding->evidence, json_vsprintf(format, arguments));
    va_end(arguments);
}

json_t *lb_finding_at(const LbAudit *audit, LbFinding *finding, uint32_t test, const char *file,
                      int64_t line, const char *text)
{
    const char *name = lb_history_name(audit->history, test);
    g_autofree char *path = lb_facts_file(&audit->history->facts[test], name, file);
    /* Many tests share a line of a header or a lit.local.cfg. */
    LB_EACH_JSON (location, file ? finding->locations : NULL)
        if (lb_json_int(location, "line") == line && lb_same(lb_json_text(location, "file"), path))
            return NULL;
    lb_finding_evidence(finding, "%s:%d: %s", path, (int)line, text);
    json_t *location =
        json_pack("{s:s, s:I, s:s, s:s, s:s?, s:n}", "file", path, "line", (json_int_t)line, "text",
                  text, "test", name, "shared_file", file, "tracker");
    json_array_append_new(finding->locations, location);
    return location;
}

void lb_finding_at_clause(const LbAudit *audit, LbFinding *finding, uint32_t test,
                          const LbClause *clause)
{
    if (!clause->source)
        return;
    json_auto_t *json = lb_clause_json(audit->window, test, clause);
    g_autofree char *words = lb_clause_text(clause);
    g_autoptr(GString) text = g_string_new(words);
    if (json_is_integer(json_object_get(json, "age_days")))
        g_string_append_printf(text, " (%s old)",
                               lb_count(lb_json_int(json, "age_days"), "day").text);
    json_t *location = lb_finding_at(audit, finding, test, lb_json_text(clause->source, "file"),
                                     lb_json_int(clause->source, "line"), text->str);
    if (location)
        lb_json_set_text(location, "tracker", lb_json_text(json, "tracker"));
}

void lb_finding_say(LbFinding *finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_free(finding->message);
    finding->message = g_strdup_vprintf(format, arguments);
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
    return lb_count(g_hash_table_size(finding->tests), "test");
}

const char *lb_finding_verb(const LbFinding *finding, const char *singular, const char *plural)
{
    return g_hash_table_size(finding->tests) == 1 ? singular : plural;
}

static json_t *lanes_of(const LbFinding *finding)
{
    json_t *lanes = json_copy(finding->named_lanes);
    for (size_t i = 0; i < finding->cases->len; i++)
        if (g_array_index(finding->cases, Case, i).lane)
            lb_json_add_once(lanes, g_array_index(finding->cases, Case, i).lane);
    lb_json_sort_texts(lanes);
    return lanes;
}

char *lb_finding_lanes(const LbFinding *finding)
{
    json_auto_t *lanes = lanes_of(finding);
    return lb_json_join(lanes, ", ", 3);
}

void lb_describe_findings(LbAudit *audit, void (*describe)(LbAudit *audit, LbFinding *finding))
{
    LB_EACH (LbFinding, finding, audit->findings)
        if (finding->rule == audit->rule)
            describe(audit, finding);
}

void lb_not_checked(LbAudit *audit, const char *needs)
{
    json_array_append_new(audit->not_checked,
                          json_pack("{s:s, s:s}", "rule", audit->rule, "needs", needs));
}

json_t *lb_finding_json(const LbAudit *audit, const LbFinding *finding, LbWaivers *waivers)
{
    static const char *const severities[] = {"error", "warning", "note"};
    json_t *tests = json_array(), *applied = json_array(), *open = json_array();
    bool waived = true;
    for (size_t i = 0; i < MAX(finding->cases->len, 1); i++) {
        Case one = i < finding->cases->len ? g_array_index(finding->cases, Case, i) : (Case){0};
        const char *test = one.test ? lb_history_name(audit->history, one.test) : NULL;
        const char *waiver =
            lb_waivers_cover(waivers, finding->rule, finding->subject, test, one.lane);
        waived &= waiver != NULL;
        if (waiver)
            lb_json_add_once(applied, waiver);
        if (test)
            lb_json_add_text(tests, test);
        if (test && !waiver)
            lb_json_add_text(open, test);
    }
    lb_json_sort_texts(open);
    lb_json_sort_texts(tests);
    json_t *evidence = json_copy(finding->evidence);
    if (finding->more_evidence)
        lb_json_add_printf(evidence, "and %s more",
                           lb_number((int64_t)finding->more_evidence).text);
    return json_pack("{s:s, s:s, s:s, s:s, s:s, s:o, s:o, s:o, s:s?, s:b, s:o, s:o, s:O}", "id",
                     finding->id, "rule", finding->rule, "subject", finding->subject, "severity",
                     severities[finding->severity], "message", finding->message, "lanes",
                     lanes_of(finding), "tests", tests, "evidence", evidence, "fix", finding->fix,
                     "waived", waived, "waivers", applied, "unwaived_tests", open, "locations",
                     finding->locations);
}
