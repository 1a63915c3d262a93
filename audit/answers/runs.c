#include "audit/answers/runs.h"

#include "audit/fleet/lane.h"
#include "store/parts.h"

static void add_runs(GPtrArray *summaries, LbStore *store, const LbBuild *build, const char *lane)
{
    LB_EACH (const LbRun, run, build->runs) {
        g_autofree char *whole = run->part ? lb_lane_without_target(run->lane) : NULL;
        if (lane && !lb_same(lane, run->lane) && !lb_same(lane, whole))
            continue;
        LbRunSummary *summary = lb_run_summary(store, run);
        lb_run_summary_add_files(summary, store);
        g_ptr_array_add(summaries, summary);
    }
}

GPtrArray *lb_runs(LbStore *store, const LbConfig *config, const char *branch, const char *build,
                   const char *lane, GError **error)
{
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)lb_run_summary_free);
    g_autoptr(LbStrings) branches = lb_store_branches(store, branch);
    LB_EACH (const char, name, branches) {
        g_autoptr(GPtrArray) builds = lb_store_builds_by_target(store, config, name);
        LB_EACH (const LbBuild, candidate, builds)
            if (!build || lb_same(build, candidate->name))
                add_runs(runs, store, candidate, lane);
    }
    if (!runs->len && (branch || build || lane)) {
        lb_fail(error,
                "no stored run has that branch, build and lane; 'litboard runs' lists them all");
        return NULL;
    }
    return g_steal_pointer(&runs);
}
