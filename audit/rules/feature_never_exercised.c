#include "audit/rules/rules.h"

#include "audit/features/blockers.h"

static LbStrings *lanes_where(const LbAudit *audit, const LbFeature *feature, LbTruth has)
{
    LbStrings *lanes = lb_strings_new();
    for (size_t i = 0; i < audit->window->columns->len; i++)
        if (feature->has[i] == has)
            lb_strings_add(lanes, ((LbColumn *)audit->window->columns->pdata[i])->lane->name);
    return lanes;
}

static void add_need(LbAudit *audit, LbFinding *finding, LbNeed need)
{
    lb_finding_add(finding, need.test, NULL);
    audit->explained[need.test] |= need.kind >= LB_NEED_SKIP;
    LB_EACH (const LbClause, clause,
             need.kind == LB_NEED_REQUIRES ? lb_clauses_of(audit->window, need.test) : NULL)
        if (clause->kind == LB_DIRECTIVE_REQUIRES && strstr(clause->text, need.spelling))
            lb_finding_at_clause(audit, finding, need.test, clause);
    LB_EACH (const LbGuard, guard, lb_guards_of(audit->history->facts[need.test].test))
        if (need.kind == LB_NEED_GUARD && lb_same(guard->feature, need.spelling))
            lb_finding_at(audit, finding, need.test, guard->file, guard->line,
                          "checks for it at run time");
}

/* What became of the first test that needs it, on each lane that may have it. */
static void add_lane_evidence(LbAudit *audit, LbFinding *finding, const LbFeature *feature)
{
    g_autoptr(LbStrings) lacking = lanes_where(audit, feature, LB_FALSE);
    g_autofree char *names = lb_strings_join(lacking, ", ", 12);
    if (*names)
        lb_finding_evidence(finding, "%s is absent on %s", feature->name, names);
    uint32_t test = feature->needs->len ? g_array_index(feature->needs, LbNeed, 0).test : 0;
    for (size_t i = 0; test && i < audit->window->columns->len; i++) {
        const LbColumn *column = audit->window->columns->pdata[i];
        g_autoptr(GPtrArray) lacks = lb_skip_lacks(audit->window, column, test);
        if (lacks)
            lb_finding_evidence(finding, "on %s, %s says: %s", column->lane->name,
                                lb_history_name(audit->history, test),
                                lb_column_reason(audit->window, column, test));
        if (lacks || feature->has[i] == LB_FALSE || !lb_cell_listed(column->cells[test]))
            continue;
        g_autofree char *why = lb_cell_unsupported(column->cells[test])
                                   ? lb_blockers_text(audit->window, column, test)
                                   : g_strdup(lb_column_reason(audit->window, column, test));
        lb_finding_evidence(finding, "%s %s; there %s is %s%s%s", column->lane->name,
                            feature->has[i] == LB_TRUE ? "has it" : "lists no features",
                            lb_history_name(audit->history, test),
                            lb_status_name(lb_column_status(column, test)), why ? ": " : "",
                            why ? why : "");
    }
}

/* Those that only guard on it are counted apart: they run without it. */
static char *need_text(const LbFeature *feature)
{
    int64_t guarding = 0;
    for (size_t i = 0; i < feature->needs->len; i++)
        guarding += g_array_index(feature->needs, LbNeed, i).kind == LB_NEED_GUARD;
    int64_t needing = feature->needs->len - guarding;
    const char *need = needing == 1 ? "needs" : "need", *check = guarding == 1 ? "checks" : "check";
    if (needing && guarding)
        return g_strdup_printf("%s %s it (%s more only %s for it at run time)",
                               lb_count(needing, "test").text, need, lb_number(guarding).text,
                               check);
    if (guarding)
        return g_strdup_printf("%s %s for it at run time", lb_count(guarding, "test").text, check);
    return needing ? g_strdup_printf("%s %s it", lb_count(needing, "test").text, need)
                   : g_strdup("the config requires it");
}

static void explain(LbAudit *audit, LbFinding *finding, const LbFeature *feature)
{
    const char *name = lb_feature_short_name(audit->config, feature->name);
    g_autoptr(LbStrings) having = lanes_where(audit, feature, LB_TRUE);
    g_autoptr(LbStrings) unknown = lanes_where(audit, feature, LB_UNKNOWN);
    g_autofree char *lanes = lb_strings_join(having, ", ", 3);
    g_autofree char *need = need_text(feature);
    if (feature->only_guards) {
        lb_finding_say(
            finding, "%s is exercised only through guards: no test that passed requires it", name);
        lb_finding_advise(finding,
                          "Add a test with 'REQUIRES: %s', or name its tests under [feature %s].",
                          feature->name, feature->name);
    } else if (feature->only_failing) {
        lb_finding_say(finding, "%s never exercised: %s, and those that ran are only failing", name,
                       need);
        lb_finding_advise(finding, "Fix one of its tests.");
    } else if (*lanes) {
        lb_finding_say(finding,
                       "%s never exercised: %s, and %s %s it but its tests are all skipped there",
                       name, need, lanes, having->len == 1 ? "has" : "have");
        lb_finding_advise(finding, "See what else blocks them: litboard why TEST.");
    } else {
        lb_finding_say(finding, "%s never exercised: %s and %s", name, need,
                       unknown->len ? "none ran on any lane" : "no lane has it");
        lb_finding_advise(
            finding,
            "Add a lane that has %s; 'litboard whatif --add-lane' shows what one would run.",
            feature->name);
    }
    LB_EACH (const char, lane, having)
        lb_strings_add(finding->lanes, lane);
}

static bool only_impossible_tests(const LbAudit *audit, const LbFeature *feature)
{
    bool impossible = feature->needs->len && !feature->required;
    for (size_t i = 0; impossible && i < feature->needs->len; i++)
        impossible = lb_finding_find(
            audit, "unsatisfiable",
            lb_history_name(audit->history, g_array_index(feature->needs, LbNeed, i).test));
    return impossible;
}

static bool is_worth_reporting(const LbAudit *audit, const LbFeature *feature)
{
    bool never = feature->state == LB_FEATURE_NEVER && lb_feature_is_wanted(feature);
    if (!never && !(feature->required && feature->only_guards))
        return false;
    bool misspelt = audit->history->tree_build && !feature->capability &&
                    lb_vocabulary_judge(audit->vocabulary, feature->name, NULL) == LB_NAME_MISSPELT;
    return !misspelt && !only_impossible_tests(audit, feature);
}

static LbSeverity severity_of(const LbFeature *feature)
{
    if (feature->required)
        return LB_SEVERITY_ERROR;
    return lb_only_guards_need(feature) ? LB_SEVERITY_NOTE : LB_SEVERITY_WARNING;
}

void lb_rule_feature_never_exercised(LbAudit *audit)
{
    bool informed = audit->history->tree_build != NULL;
    LB_EACH (const LbFeature, feature, audit->features) {
        informed |= feature->needs->len > 0;
        if (feature->echo)
            continue;
        if (feature->required && feature->state == LB_FEATURE_UNKNOWN) {
            g_autofree char *needs = g_strdup_printf(
                "complete runs, the lanes' features, and the test tree or globs, for %s",
                feature->name);
            lb_not_checked(audit, needs);
        }
        if (!is_worth_reporting(audit, feature))
            continue;
        LbFinding *finding = lb_finding(audit, feature->name, NULL, severity_of(feature));
        add_lane_evidence(audit, finding, feature);
        for (size_t i = 0; i < feature->needs->len; i++)
            add_need(audit, finding, g_array_index(feature->needs, LbNeed, i));
        explain(audit, finding, feature);
    }
    if (!informed)
        lb_not_checked(audit, "skip reasons that name a known feature (list each lane's in "
                              "features.txt), or lit's test tree (--tests DIR)");
}
