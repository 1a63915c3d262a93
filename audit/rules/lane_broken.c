#include "audit/rules/rules.h"

void lb_rule_lane_broken(LbAudit *audit)
{
    LB_EACH (const LbColumn, column, audit->window->columns) {
        if (!column->entry->trust.fault || column->lane->retired)
            continue;
        const LbRun *run = column->run;
        const char *lane = column->lane->name;
        LbFinding *finding = lb_finding(audit, lane, NULL, LB_SEVERITY_ERROR);
        lb_finding_add(finding, 0, lane);
        lb_finding_say(finding, "%s is broken: %s", lane, column->entry->trust.fault);
        lb_finding_evidence(finding, "in %s it listed %s and executed %s", run->build->name,
                            lb_count(run->tests, "test").text,
                            lb_number(column->entry->trust.dry ? 0 : run->executed).text);
        const LbEntry *sound = lb_column_sound_before(column);
        if (sound)
            lb_finding_evidence(finding, "its last sound run, in %s, executed %s",
                                sound->run->build->name, lb_number(sound->run->executed).text);
        if (run->url)
            lb_finding_evidence(finding, "the job: %s", run->url);
        lb_finding_advise(finding, "Run the lane again and ingest it with --replace, or with "
                                   "--partial if it was filtered on purpose.");
    }
}
