#include "audit/ledger/retention.h"

#include "audit/fleet/latest.h"
#include "core/base/options.h"
#include "core/base/text.h"
#include "core/model/test_name.h"

static void choose_wrong(const LbRetention *retention, const LbBuild *build, bool spared,
                         LbChoice *choice)
{
    if (retention->build && !lb_same(retention->build, build->name))
        return;
    LB_EACH (LbRun, run, retention->build ? NULL : build->pruned_runs)
        if (lb_same(retention->lane, run->lane))
            g_ptr_array_add(choice->wrong, run);
    LB_EACH (LbRun, run, build->runs) {
        if (retention->lane && !lb_same(retention->lane, run->lane))
            continue;
        if (spared) {
            g_ptr_array_add(choice->spared, (void *)build);
            return;
        }
        g_ptr_array_add(choice->wrong, run);
    }
}

static void choose_old(const LbRetention *retention, LbBuild *build, const LbBuild *latest,
                       bool spared, LbChoice *choice)
{
    int64_t age = latest->date - build->date, newer = (int64_t)(latest->position - build->position);
    /* With both an age and a count, a build stays if either keeps it. */
    bool expired = (retention->older_than >= 0 || retention->keep >= 0) &&
                   age > retention->older_than && newer >= retention->keep;
    bool logs_expired = retention->logs_older_than >= 0 && age > retention->logs_older_than;
    if (build->pruned || (!expired && !logs_expired))
        return;
    if (spared)
        g_ptr_array_add(choice->spared, build);
    else if (expired)
        g_ptr_array_add(choice->expired, build);
    else
        g_ptr_array_extend(choice->logs, build->runs, NULL, NULL);
}

static bool is_idle(const LbRetention *retention, const LbConfig *config, const GPtrArray *builds,
                    char *const *kept_builds, int64_t today)
{
    g_auto(GStrv) kept = lb_text_split(lb_config_text(config, "prune", "keep-branches"), ";,");
    LB_EACH (const LbBuild, build, builds)
        if (today - build->date <= retention->idle ||
            lb_same(build->branch, lb_options_branch(NULL)) ||
            lb_name_matches(build->branch, kept) || lb_name_matches(build->name, kept_builds))
            return false;
    return retention->idle >= 0 && builds->len;
}

LbChoice lb_choose_for_pruning(const LbRetention *retention, const LbConfig *config,
                               const GPtrArray *builds, int64_t today)
{
    LbChoice choice = {.expired = g_ptr_array_new(),
                       .wrong = g_ptr_array_new(),
                       .logs = g_ptr_array_new(),
                       .spared = g_ptr_array_new(),
                       .future = g_ptr_array_new()};
    g_auto(GStrv) keep = lb_setting_list(lb_config_section(config, "prune", ""), "keep");
    const LbBuild *latest = lb_latest_so_far(builds, retention->now);
    choice.whole_branch = is_idle(retention, config, builds, keep, today);
    LB_EACH (LbBuild, build, builds) {
        bool spared = lb_name_matches(build->name, keep);
        if (choice.whole_branch) {
            g_ptr_array_extend(choice.wrong, build->runs, NULL, NULL);
            g_ptr_array_extend(choice.wrong, build->pruned_runs, NULL, NULL);
        } else if (retention->build || retention->lane) {
            choose_wrong(retention, build, spared, &choice);
        } else if (latest && build->position <= latest->position) {
            choose_old(retention, build, latest, spared, &choice);
        } else if (!build->pruned) {
            g_ptr_array_add(choice.future, build);
        }
    }
    return choice;
}

void lb_choice_clear(LbChoice *choice)
{
    g_ptr_array_unref(choice->expired);
    g_ptr_array_unref(choice->wrong);
    g_ptr_array_unref(choice->logs);
    g_ptr_array_unref(choice->spared);
    g_ptr_array_unref(choice->future);
}
