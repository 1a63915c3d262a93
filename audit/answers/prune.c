#include "audit/answers/prune.h"

#include "audit/ledger/pruning.h"
#include "store/prune.h"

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

static void list_choice(LbPruneAnswer *answer, LbStore *store, const LbChoice *choice)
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
        if (lb_store_has_logs(store, run))
            list_run(answer->logs, run);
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
        if (lb_store_has_logs(store, run))
            lb_store_remove_logs(store, run);
}

LbPruneAnswer *lb_prune(LbStore *store, const LbConfig *config, const LbRetention *retention,
                        const char *branch, bool dry_run)
{
    LbPruneAnswer *answer = g_new(LbPruneAnswer, 1);
    *answer = (LbPruneAnswer){.dry_run = dry_run,
                              .runs = g_ptr_array_new_with_free_func(free_name),
                              .logs = g_ptr_array_new_with_free_func(free_name),
                              .kept = lb_strings_new(),
                              .future = lb_strings_new(),
                              .bytes_before = lb_store_bytes(store)};
    g_autoptr(LbStrings) branches = lb_store_branches(store, branch);
    LB_EACH (const char, name, branches) {
        g_autoptr(GPtrArray) builds = lb_store_builds(store, name);
        g_auto(LbChoice) choice = lb_choose_for_pruning(retention, config, builds);
        list_choice(answer, store, &choice);
        if (!dry_run)
            remove_choice(store, config, name, &choice, !retention->build);
    }
    if (!dry_run && lb_prune_found_any(answer))
        lb_store_sweep(store);
    return answer;
}

void lb_prune_answer_free(LbPruneAnswer *answer)
{
    if (!answer)
        return;
    g_ptr_array_unref(answer->runs);
    g_ptr_array_unref(answer->logs);
    g_ptr_array_unref(answer->kept);
    g_ptr_array_unref(answer->future);
    g_free(answer);
}
