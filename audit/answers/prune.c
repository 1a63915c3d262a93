#include "audit/answers/prune.h"

#include "audit/ledger/pruning.h"
#include "store/prune.h"
#include "store/space.h"

static void free_name(void *data)
{
    LbRunName *name = data;
    g_free(name->branch);
    g_free(name->build);
    g_free(name->lane);
    g_free(name);
}

static void list_run(GPtrArray *names, const LbRun *run)
{
    LbRunName *name = g_new(LbRunName, 1);
    *name =
        (LbRunName){g_strdup(run->build->branch), g_strdup(run->build->name), g_strdup(run->lane)};
    g_ptr_array_add(names, name);
}

static void list_choice(LbPruneAnswer *answer, const LbChoice *choice)
{
    LB_EACH (const LbBuild, build, choice->spared)
        lb_strings_add_once(answer->kept, build->name);
    LB_EACH (const LbBuild, build, choice->future)
        lb_strings_add(answer->future, build->name);
    LB_EACH (const LbBuild, build, choice->expired)
        LB_EACH (const LbRun, run, build->runs)
            list_run(answer->runs, run);
    LB_EACH (const LbRun, run, choice->wrong) {
        if (run->pruning)
            answer->forgotten++;
        else
            list_run(answer->runs, run);
    }
    LB_EACH (const LbRun, run, choice->logs)
        list_run(answer->logs, run);
}

/* Returns whether the budget covered them all. */
static bool afford(GPtrArray *chosen, int64_t *budget)
{
    bool all = chosen->len <= *budget;
    if (!all)
        g_ptr_array_set_size(chosen, (int)*budget);
    *budget -= chosen->len;
    return all;
}

static bool has_logs(const void *run, const void *store)
{
    return lb_store_has_logs((LbStore *)store, run);
}

static void remove_choice(LbStore *store, const LbConfig *config, const char *branch,
                          const LbChoice *choice, bool whole_lane)
{
    /* The history has builds of its own, at the same positions. */
    g_autoptr(LbHistory) history =
        choice->expired->len ? lb_history_load(store, config, branch, NULL, NULL, NULL) : NULL;
    if (history)
        lb_prune_builds(history, choice->expired);
    LB_EACH (const LbRun, run, choice->wrong) {
        /* A run that was pruned and then stored again holds the checkpoint of all before it. */
        if (run->has_checkpoint && !whole_lane)
            lb_store_prune_again(store, run);
        else
            lb_store_remove_run(store, run);
    }
    LB_EACH (const LbRun, run, choice->logs)
        lb_store_remove_logs(store, run);
}

LbPruneAnswer *lb_prune(LbStore *store, const LbConfig *config, const LbRetention *retention,
                        const char *branch, int64_t most)
{
    LbPruneAnswer *answer = g_new(LbPruneAnswer, 1);
    *answer = (LbPruneAnswer){.is_done = true,
                              .runs = g_ptr_array_new_with_free_func(free_name),
                              .logs = g_ptr_array_new_with_free_func(free_name),
                              .branches = lb_strings_new(),
                              .kept = lb_strings_new(),
                              .future = lb_strings_new(),
                              .bytes_before = lb_store_bytes(store)};
    int64_t today = lb_store_latest_date(store, retention->now);
    bool by_glob = branch && retention->idle >= 0;
    g_autoptr(LbStrings) branches = lb_store_branches(store, by_glob ? NULL : branch);
    LB_EACH (const char, name, branches) {
        if (by_glob && !g_pattern_match_simple(branch, name))
            continue;
        g_autoptr(GPtrArray) builds = lb_store_builds(store, name);
        g_auto(LbChoice) choice = lb_choose_for_pruning(retention, config, builds, today);
        lb_array_keep(choice.logs, has_logs, store);
        list_choice(answer, &choice);
        lb_strings_add(answer->branches, choice.whole_branch ? name : NULL);
        bool may_remove = most > 0;
        answer->is_done &= afford(choice.expired, &most);
        answer->is_done &= afford(choice.wrong, &most);
        answer->is_done &= afford(choice.logs, &most);
        remove_choice(store, config, name, &choice, !retention->build);
        if (choice.whole_branch && may_remove && answer->is_done)
            lb_store_remove_branch(store, name);
    }
    return answer;
}

void lb_prune_answer_free(LbPruneAnswer *answer)
{
    if (!answer)
        return;
    g_ptr_array_unref(answer->runs);
    g_ptr_array_unref(answer->logs);
    g_ptr_array_unref(answer->branches);
    g_ptr_array_unref(answer->kept);
    g_ptr_array_unref(answer->future);
    g_free(answer);
}
