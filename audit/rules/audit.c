#include "audit/rules/audit.h"

#include "audit/rules/rules.h"

enum { RESULTS = 1, TREE = 2, HISTORY = 4, CHANGE = 8 };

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
    {"switched-off", lb_rule_switched_off, CHANGE},
    {"never-ran", lb_rule_never_ran, RESULTS},
};

static GArray *find_tree_tests(const LbWindow *window)
{
    const LbHistory *history = window->history;
    GArray *tests = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t test = 1; test < history->test_count; test++) {
        const LbTreeTest *facts = history->facts[test].test;
        /* An older tree may have tests that are gone. */
        if (facts && (lb_window_lists(window, test) ||
                      (history->tree_build == history->build && !facts->stray)))
            g_array_append_val(tests, test);
    }
    lb_history_sort_tests(history, tests);
    return tests;
}

static void run_rules(LbAudit *audit)
{
    bool has_history = false;
    LB_EACH (const LbLane, lane, audit->history->lanes)
        has_history |= lane->entries->len > (lb_lane_latest(lane) ? 1 : 0);
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        audit->rule = rules[i].name;
        audit->rule_number = i;
        /* Results show what this would have foreseen, so only lint --since has it. */
        if (rules[i].needs & CHANGE && !audit->debt)
            continue;
        if (rules[i].needs & RESULTS && !audit->features)
            lb_not_checked(audit, "test results (litboard audit)");
        else if (rules[i].needs & TREE && !audit->history->tree_build)
            lb_not_checked(audit, "lit's test tree (--tests DIR)");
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
    int larger = LB_ORDER(g_hash_table_size(right->test_ids), g_hash_table_size(left->test_ids));
    return larger ? larger : strcmp(left->id, right->id);
}

static void free_unchecked(void *unchecked)
{
    g_free(((LbUnchecked *)unchecked)->needs);
    g_free(unchecked);
}

static LbAuditAnswer *apply_rules(LbSurvey *survey, GPtrArray *features, const GPtrArray *devices,
                                  LbDebt *debt, LbWaivers *waivers)
{
    LbHistory *history = survey->history;
    g_autoptr(GArray) tree_tests = find_tree_tests(survey->window);
    g_autofree bool *explained = g_new0(bool, history->test_count);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) accepted = lb_acceptances_new(history->config, history->build->date);
    LbAuditAnswer *answer = g_new(LbAuditAnswer, 1);
    *answer =
        (LbAuditAnswer){.findings = g_ptr_array_new_with_free_func((GDestroyNotify)lb_finding_free),
                        .unchecked = g_ptr_array_new_with_free_func(free_unchecked),
                        .tests = tree_tests->len,
                        .lanes = lb_window_lanes(survey->window),
                        .never_ran = lb_strings_new()};
    LbAudit audit = {.window = survey->window,
                     .history = history,
                     .ledgers = survey->ledgers,
                     .config = history->config,
                     .features = features,
                     .accepted = accepted,
                     .vocabulary = lb_vocabulary_new(survey->window, devices),
                     .devices = devices,
                     .debt = debt,
                     .tree_tests = tree_tests,
                     .explained = explained,
                     .findings = answer->findings,
                     .unchecked = answer->unchecked,
                     .findings_by_id = by_id};
    run_rules(&audit);
    if (debt)
        lb_array_keep(answer->findings, lb_finding_has_tests, NULL);
    g_ptr_array_sort(answer->findings, compare_findings);
    LB_EACH (LbFinding, finding, answer->findings)
        lb_finding_settle(finding, history, waivers);
    lb_vocabulary_free(audit.vocabulary);
    return answer;
}

static bool ran_on_a_stand_in(const LbWindow *window, uint32_t test)
{
    LB_EACH (const LbColumn, column, window->stand_ins)
        if (lb_column_executed(column, test))
            return true;
    return false;
}

LbAuditAnswer *lb_audit(LbSurvey *survey, LbWaivers *waivers)
{
    const LbHistory *history = survey->history;
    const LbWindow *window = survey->window;
    LbAuditAnswer *answer = apply_rules(survey, lb_survey_features(survey), NULL, NULL, waivers);
    answer->build = g_strdup(history->build->name);
    answer->tree_build = history->tree_build ? g_strdup(history->tree_build->name) : NULL;
    answer->tests = window->tests->len;
    answer->features = g_ptr_array_ref(lb_survey_features(survey));
    LB_EACH_TEST (test, window->tests) {
        if (lb_window_executed(window, test) || lb_window_may_hide(window, test))
            continue;
        lb_strings_add(answer->never_ran, lb_history_name(history, test));
        answer->stranded += ran_on_a_stand_in(window, test);
    }
    return answer;
}

LbAuditAnswer *lb_lint(LbSurvey *survey, const GPtrArray *devices, LbDebt *debt, LbWaivers *waivers)
{
    return apply_rules(survey, NULL, devices, debt, waivers);
}

void lb_audit_answer_free(LbAuditAnswer *answer)
{
    if (!answer)
        return;
    g_free(answer->build);
    g_free(answer->tree_build);
    g_free(answer->since);
    g_ptr_array_unref(answer->findings);
    g_ptr_array_unref(answer->unchecked);
    g_ptr_array_unref(answer->lanes);
    g_ptr_array_unref(answer->never_ran);
    g_clear_pointer(&answer->features, g_ptr_array_unref);
    g_free(answer);
}

bool lb_findings_reach(const LbAuditAnswer *answer, LbSeverity severity)
{
    LB_EACH (const LbFinding, finding, answer->findings)
        if (!finding->waived && finding->severity <= severity)
            return true;
    return false;
}
