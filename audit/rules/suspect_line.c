#include "audit/rules/rules.h"

static const struct {
    const char *kind, *reading, *fix;
    LbSeverity severity;
} kinds[] = {
    [LB_SUSPECT_OBEYED] = {"obeyed", "looks switched off, and lit obeys it",
                           "lit finds a keyword anywhere on a line; delete the line, or put the "
                           "extra letter before the colon.",
                           LB_SEVERITY_WARNING},
    [LB_SUSPECT_IGNORED] =
        {"ignored", "looks like a directive, and lit ignores it",
         "Spell the keyword exactly, in capitals, with the colon straight after it.",
         LB_SEVERITY_WARNING},
    [LB_SUSPECT_ENDS] = {"ends", "ends in END., so lit ignores the directives after it",
                         "Reword the line.", LB_SEVERITY_WARNING},
    [LB_SUSPECT_UNDEFINED] = {"undefined", "is a substitution that no config defines",
                              "Correct its name.", LB_SEVERITY_WARNING},
    [LB_SUSPECT_PARKED] = {"parked", "parks a command that lit does not run",
                           "Restore the command, or delete it.", LB_SEVERITY_NOTE},
};

static void describe(G_GNUC_UNUSED LbAudit *audit, LbFinding *finding)
{
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (finding->variant != kinds[i].kind)
            continue;
        lb_finding_say(finding, "'%s' in %s %s", finding->subject, lb_finding_tests(finding).text,
                       kinds[i].reading);
        lb_finding_advise(finding, "%s", kinds[i].fix);
    }
}

void lb_rule_suspect_line(LbAudit *audit)
{
    LB_EACH_TEST (test, audit->tree_tests) {
        LB_EACH (const LbSuspect, suspect, audit->history->facts[test].test->suspects) {
            LbFinding *finding = lb_finding(audit, suspect->word, kinds[suspect->kind].kind,
                                            kinds[suspect->kind].severity);
            if (lb_finding_blame(audit, finding, test, suspect->text))
                lb_finding_at(audit, finding, test, NULL, suspect->line, suspect->text);
        }
    }
    lb_describe_findings(audit, describe);
}
