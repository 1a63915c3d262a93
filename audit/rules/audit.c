#include "audit/rules/audit.h"

#include "audit/rules/rules.h"

enum { RESULTS = 1, TREE = 2, HISTORY = 4 };

/* In the order of the report. never-ran is last because it leaves out what the others explain. */
static const struct {
    const char *name;
    void (*check)(LbAudit *audit);
    int needs;
} rules[] = {
    {"lane-missing", lb_rule_lane_missing, RESULTS},
    {"lane-broken", lb_rule_lane_broken, RESULTS},
    {"silenced-failure", lb_rule_silenced_failure, RESULTS | HISTORY},
    {"feature-drift", lb_rule_feature_drift, RESULTS | HISTORY},
    {"coverage-lost", lb_rule_coverage_lost, RESULTS | HISTORY},
    {"unknown-feature", lb_rule_unknown_feature, TREE},
    {"unsatisfiable", lb_rule_unsatisfiable, TREE},
    {"hollow-pass", lb_rule_hollow_pass, RESULTS},
    {"feature-never-exercised", lb_rule_feature_never_exercised, RESULTS},
    {"build-only", lb_rule_build_only, RESULTS},
    {"undiscovered", lb_rule_undiscovered, RESULTS | TREE},
    {"inert-directive", lb_rule_inert_directive, TREE},
    {"suspect-line", lb_rule_suspect_line, TREE},
    {"unexplained-disable", lb_rule_unexplained_disable, TREE},
    {"never-ran", lb_rule_never_ran, RESULTS},
};

static GArray *find_tree_tests(const LbWindow *window)
{
    const LbHistory *history = window->history;
    GArray *tests = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t test = 1; test < history->test_count; test++) {
        const json_t *facts = history->facts[test].test;
        /* An older tree may have tests that are gone. */
        if (facts && (lb_window_lists(window, test) ||
                      (history->tree_build == history->build && !lb_json_flag(facts, "stray"))))
            g_array_append_val(tests, test);
    }
    lb_history_sort_tests(history, tests);
    return tests;
}

static void run_rules(LbAudit *audit, bool with_results)
{
    bool has_history = false;
    LB_EACH (const LbLane, lane, audit->history->lanes)
        has_history |= lane->entries->len > (lb_lane_latest(lane) ? 1 : 0);
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        audit->rule = rules[i].name;
        audit->rule_number = i;
        if (rules[i].needs & RESULTS && !with_results)
            lb_not_checked(audit, "test results (litboard audit)");
        else if (rules[i].needs & TREE && !audit->history->tree_build)
            lb_not_checked(audit, "the test tree (--tests DIR)");
        else if (rules[i].needs & HISTORY && !has_history)
            lb_not_checked(audit, "an earlier build");
        else
            rules[i].check(audit);
    }
}

static int compare_findings(const void *a, const void *b)
{
    const LbFinding *left = *(LbFinding *const *)a, *right = *(LbFinding *const *)b;
    if (left->severity != right->severity)
        return LB_ORDER(left->severity, right->severity);
    if (left->rule_number != right->rule_number)
        return LB_ORDER(left->rule_number, right->rule_number);
    int larger = LB_ORDER(g_hash_table_size(right->tests), g_hash_table_size(left->tests));
    return larger ? larger : strcmp(left->id, right->id);
}

static void add_findings(json_t *answer, LbWindow *window, LbLedgers *ledgers, GPtrArray *features,
                         const GPtrArray *devices, LbWaivers *waivers)
{
    LbHistory *history = window->history;
    g_autoptr(GArray) tree_tests = find_tree_tests(window);
    g_autofree bool *explained = g_new0(bool, history->test_count);
    g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func((GDestroyNotify)lb_finding_free);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    json_t *list = lb_json_list(answer, "findings");
    LbAudit audit = {.window = window,
                     .history = history,
                     .ledgers = ledgers,
                     .config = history->config,
                     .features = features,
                     .vocabulary = lb_vocabulary_new(window, devices),
                     .tree_tests = tree_tests,
                     .explained = explained,
                     .findings = findings,
                     .findings_by_id = by_id,
                     .not_checked = lb_json_list(answer, "not_checked")};
    run_rules(&audit, features != NULL);
    g_ptr_array_sort(findings, compare_findings);
    LB_EACH (const LbFinding, finding, findings)
        json_array_append_new(list, lb_finding_json(&audit, finding, waivers));
    lb_vocabulary_free(audit.vocabulary);
}

json_t *lb_audit(LbWindow *window, LbLedgers *ledgers, GPtrArray *features, LbWaivers *waivers)
{
    const LbHistory *history = window->history;
    json_t *answer = json_pack("{s:s}", "build", history->build->name);
    add_findings(answer, window, ledgers, features, NULL, waivers);
    json_t *never_ran = lb_json_list(answer, "never_ran");
    LB_EACH_TEST (test, window->tests)
        if (!lb_window_executed(window, test) && !lb_window_may_hide(window, test))
            lb_json_add_text(never_ran, lb_history_name(history, test));
    json_t *list = lb_json_list(answer, "features");
    LB_EACH (const LbFeature, feature, features)
        json_array_append_new(list, lb_feature_json(window, feature));
    json_t *lanes = lb_json_list(answer, "lanes");
    LB_EACH (const LbColumn, column, window->columns)
        lb_json_add_text(lanes, column->lane->name);
    lb_json_set_int(answer, "tests", window->tests->len);
    lb_json_set_text(answer, "tree_build", history->tree_build ? history->tree_build->name : NULL);
    return answer;
}

json_t *lb_lint(LbWindow *window, const GPtrArray *devices, LbWaivers *waivers)
{
    json_t *answer = json_object();
    add_findings(answer, window, NULL, NULL, devices, waivers);
    g_autoptr(GArray) tests = find_tree_tests(window);
    lb_json_set_int(answer, "tests", tests->len);
    return answer;
}

static bool has_more(const json_t *now, const json_t *before, const char *key)
{
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    LB_EACH_JSON (name, json_object_get(before, key))
        g_hash_table_add(known, (void *)json_string_value(name));
    LB_EACH_JSON (name, json_object_get(now, key))
        if (!g_hash_table_contains(known, json_string_value(name)))
            return true;
    return false;
}

static bool is_other_drift(const json_t *now, const json_t *before)
{
    return lb_same(lb_json_text(now, "rule"), "feature-drift") &&
           !json_equal(json_array_get(json_object_get(now, "evidence"), 0),
                       json_array_get(json_object_get(before, "evidence"), 0));
}

json_t *lb_previous_findings(const LbHistory *history, LbLedgers *ledgers)
{
    json_t *by_id = json_object();
    g_autoptr(LbHistory) earlier = lb_history_before(history);
    if (!earlier)
        return by_id;
    g_autoptr(LbWindow) window = lb_window_new(earlier, LB_WINDOW_CURRENT);
    g_autoptr(GPtrArray) features = lb_features(window);
    g_autoptr(LbWaivers) waivers = lb_waivers_new(history->config, earlier->build->date);
    json_auto_t *audit = lb_audit(window, ledgers, features, waivers);
    LB_EACH_JSON (finding, json_object_get(audit, "findings"))
        json_object_set(by_id, lb_json_text(finding, "id"), finding);
    return by_id;
}

void lb_audit_mark_new(json_t *audit, const json_t *previous, bool drop_old)
{

    json_t *findings = json_object_get(audit, "findings");
    for (size_t i = json_array_size(findings); i-- > 0;) {
        json_t *finding = json_array_get(findings, i);
        const json_t *before = json_object_get(previous, lb_json_text(finding, "id"));
        bool is_new = !before || has_more(finding, before, "unwaived_tests") ||
                      is_other_drift(finding, before) || has_more(finding, before, "lanes") ||
                      (lb_json_flag(before, "waived") && !lb_json_flag(finding, "waived"));
        lb_json_set_flag(finding, "new", is_new);
        if (drop_old && !is_new)
            json_array_remove(findings, i);
    }
}

bool lb_findings_reach(const json_t *answer, LbSeverity severity)
{
    LB_EACH_JSON (finding, json_object_get(answer, "findings")) {
        const char *name = lb_json_text(finding, "severity");
        if (!lb_json_flag(finding, "waived") &&
            (lb_same(name, "error") || (severity > LB_SEVERITY_ERROR && lb_same(name, "warning"))))
            return true;
    }
    return false;
}
