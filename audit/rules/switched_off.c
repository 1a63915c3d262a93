/* Tests that a change takes out of every run, though their files are still there. */
#include "audit/rules/rules.h"

#include "audit/answers/disable_sites.h"

/* The bits of a test's standing. */
enum {
    EXISTS = 1 << 0,
    EXECUTES = 1 << 1, /* it has a line that executes its program */
    DISABLED = 1 << 2, /* everywhere, by its own text */
    UNFOUND = 1 << 3,
    NO_RUN_LINE = 1 << 4,
    FOLDER_OFF = 1 << 5,
    LINES_OFF = 1 << 6,
    NO_PROGRAM = 1 << 7,
    NO_LANE = 1 << 8, /* of those that lint was given */
    OFF_EVERYWHERE = DISABLED | UNFOUND | NO_RUN_LINE | FOLDER_OFF | LINES_OFF,
};

static const char standing_topic[] = "standing", commented[] = "commented";

/* A test is reported for the first of these that the change brought. */
static const struct {
    unsigned bit;
    const char *subject, *cause, *fix;
} ways[] = {
    {UNFOUND, "not found", "left out by a lit config's excludes or suffixes",
     "Undo that; or mark the test UNSUPPORTED with its reason, or delete it."},
    {NO_RUN_LINE, "no RUN line", "no RUN line that lit reads",
     "Restore the line; or mark the test UNSUPPORTED with its reason."},
    {FOLDER_OFF, "folder", "in a folder that a lit config makes unsupported",
     "Give the reason and a tracker in a comment above that line."},
    {LINES_OFF, "RUN lines", "RUN lines under a condition that never holds",
     "It would pass without testing anything. Mark it UNSUPPORTED with its reason instead."},
    {NO_PROGRAM, "program", "no RUN line executes the program any more",
     "Restore the line; or mark the test UNSUPPORTED with its reason."},
    {NO_LANE, "lanes", "conditions that no lane given by --features meets any more",
     "Loosen its conditions, or give the features of the lane that will run it."},
    {DISABLED, "disable", "disabled on every lane, with a comment and no tracker",
     "Check that the comment gives the reason, and add a -TRACKER or -INTENDED line."},
};

typedef struct {
    unsigned bits;
    const LbClause *cause; /* or NULL */
} Standing;

static const LbClause *blocker_of(const LbProbe *probe, const GPtrArray *clauses)
{
    LB_EACH (const LbClause, clause, clauses)
        if (lb_probe_blocks(probe, clause) == LB_TRUE)
            return clause;
    return NULL;
}

static const LbClause *first_run_condition(const GPtrArray *clauses)
{
    LB_EACH (const LbClause, clause, clauses)
        if (clause->kind == LB_DIRECTIVE_RUN_CONDITION)
            return clause;
    return NULL;
}

/* Its cause is what keeps it from a device that could run it before. */
static Standing standing_on_lanes(const LbAudit *audit, const char *file, LbProbe probe,
                                  const GPtrArray *clauses)
{
    const LbClause *cause = NULL;
    bool may_run = !audit->devices->len;
    for (guint i = 0; i < audit->devices->len; i++) {
        g_autofree char *topic = g_strdup_printf("runs on device %u", i);
        probe.device = audit->devices->pdata[i];
        const LbClause *blocker = blocker_of(&probe, clauses);
        bool is_off =
            blocker || lb_probe_passes_conditions(&probe, audit->history->expressions) == LB_FALSE;
        lb_debt_note(audit->debt, file, topic, !is_off);
        if (!cause && lb_debt_recall(audit->debt, file, topic))
            cause = blocker ? blocker : first_run_condition(clauses);
        may_run |= !is_off;
    }
    return may_run ? (Standing){0} : (Standing){NO_LANE, cause};
}

static Standing standing_of(const LbAudit *audit, const char *file, const LbTreeTest *test)
{
    const GPtrArray *clauses = lb_clauses_of(audit->window, test->id);
    LbProbe anywhere = {.config = audit->config, .test = test};
    const LbClause *blocker = blocker_of(&anywhere, clauses);
    if (test->stray)
        return (Standing){UNFOUND, NULL};
    if (blocker)
        return (Standing){blocker->source->file ? FOLDER_OFF : DISABLED, blocker};
    if (test->no_run)
        return (Standing){NO_RUN_LINE, NULL};
    if (test->error)
        return (Standing){DISABLED, NULL};
    if (lb_probe_passes_conditions(&anywhere, audit->history->expressions) == LB_FALSE)
        return (Standing){LINES_OFF, first_run_condition(clauses)};
    Standing standing = standing_on_lanes(audit, file, anywhere, clauses);
    if (test->program == LB_PROGRAM_RUN)
        standing.bits |= EXECUTES;
    else if (test->program == LB_PROGRAM_BUILT)
        standing.bits |= NO_PROGRAM;
    return standing;
}

/* A new test has lost nothing, but one that lit cannot start is a slip. */
static unsigned brought_bits(unsigned before, unsigned now, bool needs_run_lines)
{
    if (!before)
        return now & (UNFOUND | DISABLED | (needs_run_lines ? NO_RUN_LINE : 0));
    if (before & OFF_EVERYWHERE)
        return 0;
    return now & ~before & ~(before & EXECUTES ? 0u : NO_PROGRAM);
}

/* As a misspelling that blocks the test is. */
static bool is_reported(const LbAudit *audit, uint32_t test)
{
    LB_EACH (const LbFinding, finding, audit->explained[test] ? audit->findings : NULL)
        if (finding->severity != LB_SEVERITY_NOTE && lb_finding_has(finding, test))
            return true;
    return false;
}

/* One with no comment is left to unexplained-disable. A comment may be only the test's title. */
static void report_disable(LbAudit *audit, uint32_t test, const LbClause *disable)
{
    const LbDirective *source = disable->source;
    if (!source->reason || source->tracker || source->intended || source->bad_tracker)
        return;
    LbFinding *finding = lb_finding(audit, "disable", NULL, LB_SEVERITY_NOTE);
    g_autofree char *words = lb_clause_text(disable);
    g_autofree char *text = g_strdup_printf("%s, for the reason \"%s\"", words, source->reason);
    lb_finding_add(finding, test, NULL);
    lb_finding_at(audit, finding, test, source->file, source->line, text);
}

static void report(LbAudit *audit, uint32_t test, unsigned brought, const LbClause *cause)
{
    size_t way = 0;
    while (way < G_N_ELEMENTS(ways) && !(brought & ways[way].bit))
        way++;
    unsigned bit = way < G_N_ELEMENTS(ways) ? ways[way].bit : 0;
    if (bit & (NO_LANE | DISABLED) && cause && lb_is_disable(cause, audit->config)) {
        report_disable(audit, test, cause);
        return;
    }
    if (!bit || bit == DISABLED || (bit == NO_LANE && is_reported(audit, test)))
        return;
    if (bit == NO_PROGRAM)
        cause = NULL;
    bool has_reason =
        cause && cause->source->file && (cause->source->reason || cause->source->tracker);
    LbFinding *finding = lb_finding(audit, ways[way].subject, has_reason ? commented : NULL,
                                    has_reason ? LB_SEVERITY_NOTE : LB_SEVERITY_WARNING);
    lb_finding_add(finding, test, NULL);
    if (cause)
        lb_finding_at_clause(audit, finding, test, cause);
    else
        lb_finding_at(audit, finding, test, NULL, 1, lb_history_name(audit->history, test));
}

/* A suite's own format may run files that have none. */
static bool needs_run_lines(const LbAudit *audit, const LbTree *tree)
{
    bool has_old_tests = false;
    LB_EACH (const LbTreeTest, test, tree->tests) {
        g_autofree char *file = lb_audit_file(audit, test->id, NULL);
        unsigned before = lb_debt_recall(audit->debt, file, standing_topic);
        if (before & NO_RUN_LINE)
            return false;
        has_old_tests |= before != 0;
    }
    return has_old_tests;
}

static void describe(G_GNUC_UNUSED LbAudit *audit, LbFinding *finding)
{
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        if (!lb_same(finding->subject, ways[i].subject))
            continue;
        lb_finding_say(finding, "%s %s switched off: %s", lb_finding_tests(finding).text,
                       lb_finding_verb(finding, "is", "are"), ways[i].cause);
        lb_finding_advise(finding, "%s",
                          finding->variant ? "Nothing, if all of them are meant." : ways[i].fix);
    }
}

void lb_rule_switched_off(LbAudit *audit)
{
    LB_EACH (const LbTree, tree, audit->history->trees) {
        bool has_run_lines = needs_run_lines(audit, tree);
        LB_EACH (const LbTreeTest, test, tree->tests) {
            g_autofree char *file = lb_audit_file(audit, test->id, NULL);
            Standing now = standing_of(audit, file, test);
            unsigned before = lb_debt_recall(audit->debt, file, standing_topic);
            lb_debt_note(audit->debt, file, standing_topic, now.bits | EXISTS);
            if (audit->debt->is_whole)
                report(audit, test->id, brought_bits(before, now.bits, has_run_lines), now.cause);
        }
    }
    lb_describe_findings(audit, describe);
}
