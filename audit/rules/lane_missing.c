#include "audit/rules/rules.h"

#include "core/base/date.h"

static void add_revisions(LbStore *store, const GPtrArray *runs, LbStrings *all)
{
    LB_EACH (const LbRun, run, runs) {
        g_autoptr(GPtrArray) revisions = lb_store_revisions(store, run);
        LB_EACH (const LbRevision, revision, revisions)
            g_ptr_array_add(all, lb_in_repository(revision->repository, revision->commit));
    }
}

static void add_untested(const LbAudit *audit, LbFinding *finding, size_t first)
{
    for (size_t i = audit->history->build->position + 1; i-- > first;) {
        const LbBuild *build = audit->history->builds->pdata[i];
        g_autoptr(LbStrings) all = lb_strings_new();
        add_revisions(audit->history->store, build->runs, all);
        add_revisions(audit->history->store, build->pruned_runs, all);
        lb_strings_sort(all);
        g_autofree char *text = lb_strings_join(all, ", ", 0);
        lb_finding_evidence(finding, "not tested: %s%s%s", build->name, *text ? ", at " : "", text);
    }
}

static void explain(const LbAudit *audit, LbFinding *finding, const LbLane *lane)
{
    if (!lane->entries->len) {
        lb_finding_say(finding, "%s has never reported, and the config expects it", lane->name);
        lb_finding_evidence(finding, "[lane %s] on line %d of the config", lane->name,
                            lane->section->line);
        return;
    }
    const LbEntry *latest = lb_lane_latest(lane);
    const LbEntry *entry = latest ? latest : lb_lane_entry(lane, lane->entries->len - 1);
    const LbBuild *last = entry->run->build, *now = audit->history->build;
    if (latest) {
        lb_finding_say(finding, "%s is missing: it has not reported for %s", lane->name,
                       lb_count((int64_t)(now->position - last->position), "build").text);
        lb_finding_evidence(finding, "its last run was in %s, %s earlier; %s", last->name,
                            lb_duration_text(now->date - last->date).text, lane->rhythm);
    } else {
        lb_finding_say(finding, "%s is missing: it has not reported since %s", lane->name,
                       last->name);
        lb_finding_evidence(finding, "%s", lane->rhythm);
    }
    add_untested(audit, finding, last->position + 1);
}

void lb_rule_lane_missing(LbAudit *audit)
{
    bool expects_something = audit->history->build->position > 0;
    LB_EACH (const LbLane, lane, audit->history->lanes) {
        expects_something |= lb_setting_flag(lane->section, "required");
        if (!lane->overdue)
            continue;
        LbFinding *finding = lb_finding(audit, lane->name, NULL, LB_SEVERITY_ERROR);
        lb_finding_add(finding, 0, lane->name);
        lb_finding_advise(finding,
                          "Bring the lane's job back, or set 'every' or 'retired' under [lane %s].",
                          lane->name);
        explain(audit, finding, lane);
    }
    if (!expects_something)
        lb_not_checked(audit, "an earlier build, or required lanes in the config");
}
