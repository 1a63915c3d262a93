#include "audit/rules/rules.h"

#include "audit/features/suspicion.h"

static const char printed[] = "printed", guarded[] = "guard", idle[] = "no-command",
                  perhaps_idle[] = "no-command-suspected";

static void add_guard(LbAudit *audit, LbFinding *finding, uint32_t test, const LbGuard *guard)
{
    g_autofree char *text = g_strdup_printf("checks for %s at run time", guard->feature);
    if (!lb_finding_has(finding, test))
        lb_finding_at(audit, finding, test, guard->file, guard->line, text);
}

static bool skip_names(const LbAudit *audit, const LbColumn *column, uint32_t test,
                       const char *feature)
{
    g_autoptr(GPtrArray) named = lb_skip_lacks(audit->window, column, test);
    LB_EACH (const char, other, named)
        if (lb_same(lb_feature_key(audit->config, other), lb_feature_key(audit->config, feature)))
            return true;
    return strstr(lb_column_reason(audit->window, column, test),
                  lb_feature_short_name(audit->config, feature));
}

/* The unmet guard that the printed skip names, else the only one unmet, else NULL. */
static const LbGuard *guard_behind(LbAudit *audit, const LbColumn *column, uint32_t test)
{
    const LbGuard *last = NULL;
    size_t unmet = 0;
    LB_EACH (const LbGuard, guard, lb_guards_of(audit->history->facts[test].test)) {
        if (!lb_guard_is_unmet(audit->window, column, test, guard))
            continue;
        if (skip_names(audit, column, test, guard->feature))
            return guard;
        last = guard;
        unmet++;
    }
    return unmet == 1 ? last : NULL;
}

static void report_printed(LbAudit *audit, const LbColumn *column, uint32_t test)
{
    const char *line = lb_column_reason(audit->window, column, test);
    const LbGuard *cause = line ? guard_behind(audit, column, test) : NULL;
    line = line ? line : "";
    LbFinding *finding =
        lb_finding(audit, cause ? cause->feature : line, printed, LB_SEVERITY_WARNING);
    lb_finding_evidence(
        finding, "%s on %s skipped %s: \"%s\"", lb_history_name(audit->history, test),
        column->lane->name,
        lb_convention_finds(audit->config, "partial-skip", line) ? "a part" : "everything", line);
    if (cause)
        add_guard(audit, finding, test, cause);
    lb_finding_add(finding, test, column->lane->name);
}

/* A fact by the build's own tree, and a suspicion by an older one. */
static void report_idle(LbAudit *audit, const LbColumn *column, uint32_t test, bool certain)
{
    const LbTreeTest *facts = audit->history->facts[test].test;
    LbFinding *finding = lb_finding(audit, "RUN lines", certain ? idle : perhaps_idle,
                                    certain ? LB_SEVERITY_WARNING : LB_SEVERITY_NOTE);
    const char *condition = facts ? facts->runs_if : NULL;
    bool parked = lb_same(condition, "!true");
    if (condition && !lb_finding_has(finding, test))
        lb_finding_evidence(finding, "%s executes its program only %s%s",
                            lb_history_name(audit->history, test), parked ? "in RUNx lines" : "if ",
                            parked ? "" : condition);
    lb_finding_add(finding, test, column->lane->name);
}

static void check_suspicions(LbAudit *audit, const LbColumn *column, uint32_t test)
{
    g_autoptr(GPtrArray) unmet = lb_hollow_suspicion(audit->window, column, test);
    if (unmet && !unmet->len)
        report_idle(audit, column, test, false);
    LB_EACH (const LbGuard, guard, unmet) {
        LbFinding *finding = lb_finding(audit, guard->feature, guarded, LB_SEVERITY_NOTE);
        add_guard(audit, finding, test, guard);
        lb_finding_add(finding, test, column->lane->name);
    }
}

static bool has_aspect_guard_in_doubt(LbAudit *audit, const LbColumn *column, uint32_t test)
{
    LB_EACH (const LbGuard, guard, lb_guards_of(audit->history->facts[test].test))
        if (lb_text_after(guard->feature, lb_convention(audit->config, "aspect-prefix")) &&
            !lb_column_knows_family(column, guard->feature) &&
            lb_column_had_for(audit->window, column, test, guard->feature) != LB_TRUE)
            return true;
    return false;
}

static void declare_unknown_aspects(LbAudit *audit)
{
    g_autoptr(LbStrings) unknown = lb_strings_new();
    LB_EACH (const LbColumn, column, audit->window->columns) {
        bool in_doubt = false;
        LB_EACH_TEST (test, audit->window->tests)
            in_doubt = in_doubt || (lb_column_executed(column, test) &&
                                    has_aspect_guard_in_doubt(audit, column, test));
        if (in_doubt)
            lb_strings_add(unknown, column->lane->name);
    }
    g_autofree char *lanes = lb_strings_join(unknown, ", ", 3);
    g_autofree char *needs =
        g_strdup_printf("the aspects (sycl-ls --verbose) of %s, for silent guards", lanes);
    if (*lanes)
        lb_not_checked(audit, needs);
}

static void declare_unseen_output(LbAudit *audit)
{
    g_autoptr(LbStrings) silent = lb_strings_new();
    LB_EACH (const LbColumn, column, audit->window->columns)
        if (column->run->executed && !lb_run_shows_output(column->run))
            lb_strings_add(silent, column->lane->name);
    g_autofree char *lanes = lb_strings_join(silent, ", ", 3);
    g_autofree char *needs = g_strdup_printf(
        "passing tests' output from %s, if they print any (with lit: -o FILE, or -a)", lanes);
    if (*lanes)
        lb_not_checked(audit, needs);
}

static void declare_cut_output(LbAudit *audit)
{
    g_autoptr(LbStrings) cut = lb_strings_new();
    LB_EACH (const LbColumn, column, audit->window->columns)
        if (column->run->signs.cut_passes)
            lb_strings_add(cut, column->lane->name);
    g_autofree char *lanes = lb_strings_join(cut, ", ", 3);
    g_autofree char *needs = g_strdup_printf(
        "the output that CTest cut from passing tests on %s (--test-output-size-passed BYTES)",
        lanes);
    if (*lanes)
        lb_not_checked(audit, needs);
}

static void describe(LbAudit *audit, LbFinding *finding)
{
    g_autofree char *lanes = lb_finding_lanes(finding);
    LbPhrase tests = lb_finding_tests(finding);
    const char *name = lb_feature_short_name(audit->config, finding->subject);
    if (finding->variant == idle || finding->variant == perhaps_idle) {
        lb_finding_say(finding, "%shollow: %s passed on %s, where no RUN line %s the program",
                       finding->variant == idle ? "" : "suspected ", tests.text, lanes,
                       finding->variant == idle ? "executes" : "seems to execute");
        lb_finding_advise(finding, "Say with REQUIRES where the test has something to run.");
    } else if (finding->variant == guarded) {
        lb_finding_say(finding,
                       "suspected hollow: %s with a run-time guard for %s passed without it, on %s",
                       tests.text, name, lanes);
        lb_finding_advise(finding, "Move the guarded part to a test with 'REQUIRES: %s'.",
                          finding->subject);
    } else {
        if (finding->places->len)
            lb_finding_say(finding, "hollow: %s passed on %s after printing a skip for %s",
                           tests.text, lanes, name);
        else
            lb_finding_say(finding, "hollow: %s passed on %s after printing \"%s\"", tests.text,
                           lanes, finding->subject);
        lb_finding_advise(
            finding, "Make that part a test of its own, which the runner reports as skipped%s.",
            audit->history->tree_build ? "; with lit, by REQUIRES" : "");
    }
}

void lb_rule_hollow_pass(LbAudit *audit)
{
    LB_EACH_TEST (test, audit->window->tests) {
        LB_EACH (const LbColumn, column, audit->window->columns) {
            if (!lb_column_executed(column, test) ||
                !lb_status_passed(lb_column_status(column, test)))
                continue;
            if (lb_cell_without_program(column->cells[test]))
                report_idle(audit, column, test, true);
            else if (lb_cell_hollow(column->cells[test]))
                report_printed(audit, column, test);
            else
                check_suspicions(audit, column, test);
        }
    }
    lb_describe_findings(audit, describe);
    declare_unseen_output(audit);
    declare_cut_output(audit);
    declare_unknown_aspects(audit);
    if (!audit->history->tree_build)
        lb_not_checked(audit, "lit's test tree (--tests DIR), for silent guards");
}
