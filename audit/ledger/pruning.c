#include "audit/ledger/pruning.h"

#include "audit/fleet/latest.h"
#include "audit/ledger/ledger.h"
#include "audit/ledger/recent.h"
#include "core/base/date.h"
#include "store/prune.h"
#include "store/trees.h"

/* The positions of a stretch of builds that are all pruned, or about to be. */
typedef struct {
    size_t first, end;
} Stretch;

typedef struct {
    const LbHistory *history;
    LbLedgers *ledgers;
    GHashTable *with_checkpoint, *with_statuses; /* sets of runs' ids */
    int64_t today;
    const bool *forks; /* by position: another branch began after this build */
} Plan;

static void save(const Plan *plan, const LbLane *lane, const LbEntry *entry)
{
    lb_store_put_checkpoint(plan->history->store, plan->history->builds, entry->run,
                            lb_ledger_after(plan->ledgers, lane, entry->position + 1)->state);
    g_hash_table_add(plan->with_checkpoint, (void *)&entry->run->id);
}

/* A branch inherits what was open when it began, so the ledger of that day is kept. */
static void plan_forks(const Plan *plan, const LbLane *lane, Stretch stretch)
{
    const LbEntry *unsaved = NULL;
    for (size_t position = stretch.first; position < stretch.end; position++) {
        const LbEntry *entry = lb_lane_in_build(lane, plan->history->builds->pdata[position]);
        unsaved = entry ? entry : unsaved;
        if (!unsaved || !plan->forks[position])
            continue;
        if (unsaved->run->has_checkpoint)
            g_hash_table_add(plan->with_checkpoint, (void *)&unsaved->run->id);
        else if (!unsaved->run->pruning)
            save(plan, lane, unsaved);
        unsaved = NULL;
    }
}

static void plan_lane(const Plan *plan, const LbLane *lane, Stretch stretch)
{
    plan_forks(plan, lane, stretch);
    bool saved = false, has_latest = false, has_sound = false, has_listing = false;
    for (size_t position = lane->entries->len; position-- > 0 && !has_listing;) {
        const LbEntry *entry = lane->entries->pdata[position];
        const LbRun *run = entry->run;
        if (run->build->position >= stretch.end)
            continue;
        if (run->build->position < stretch.first)
            break;
        if (!saved)
            save(plan, lane, entry);
        bool is_latest = !has_latest && run->pruning != LB_TRACE;
        if (is_latest || (entry->trust.sound && !has_sound) || entry->trust.lists_all)
            g_hash_table_add(plan->with_statuses, (void *)&run->id);
        saved = true;
        has_latest |= is_latest;
        has_sound |= entry->trust.sound;
        has_listing = entry->trust.lists_all;
    }
}

static void prune_runs(const Plan *plan, const GPtrArray *runs)
{
    LbStore *store = plan->history->store;
    LB_EACH (const LbRun, run, runs) {
        /* Only its statuses show how a run is shared among its targets. */
        bool keep_statuses = run->part || g_hash_table_contains(plan->with_statuses, &run->id);
        bool is_recent = plan->today - run->build->date <= LB_RECENT_DAYS * LB_DAY;
        LbKeeping keeping = is_recent ? LB_KEEP_CAUSES : LB_KEEP_TOTALS;
        if (!run->pruning || (run->has_cells && !keep_statuses))
            lb_store_prune_run(store, run, keep_statuses ? LB_KEEP_STATUSES : keeping);
        if (run->has_checkpoint && !g_hash_table_contains(plan->with_checkpoint, &run->id))
            lb_store_remove_checkpoint(store, run);
    }
}

static void prune_stretch(const Plan *plan, Stretch stretch)
{
    const LbHistory *history = plan->history;
    bool tree_kept = false;
    for (size_t position = stretch.end; position-- > stretch.first;) {
        const LbBuild *build = history->builds->pdata[position];
        bool has_trees = lb_store_has_trees(history->store, build);
        prune_runs(plan, build->runs);
        prune_runs(plan, build->pruned_runs);
        lb_store_prune_build(history->store, build, !tree_kept);
        tree_kept |= has_trees;
    }
}

static GArray *find_stretches(const GPtrArray *builds, const GPtrArray *expired)
{
    g_autofree bool *goes = g_new0(bool, builds->len);
    LB_EACH (const LbBuild, build, expired)
        goes[build->position] = true;
    GArray *stretches = g_array_new(false, false, sizeof(Stretch));
    for (size_t first = 0, end; first < builds->len; first = end + 1) {
        bool grows = false;
        for (end = first;
             end < builds->len && (goes[end] || ((LbBuild *)builds->pdata[end])->pruned); end++)
            grows |= goes[end];
        if (grows)
            g_array_append_vals(stretches, &(Stretch){first, end}, 1);
    }
    return stretches;
}

static bool *find_forks(const LbHistory *history)
{
    bool *forks = g_new0(bool, history->builds->len);
    g_autoptr(GArray) dates = lb_store_branch_starts(history->store, history->build->branch);
    for (size_t i = 0; i < dates->len; i++) {
        const LbBuild *build = lb_build_at_date(history->builds, g_array_index(dates, int64_t, i));
        if (build)
            forks[build->position] = true;
    }
    return forks;
}

void lb_prune_builds(const LbHistory *history, const GPtrArray *expired)
{
    g_autoptr(GArray) stretches = find_stretches(history->builds, expired);
    g_autoptr(LbLedgers) ledgers = lb_ledgers_new(history);
    g_autoptr(GHashTable) with_checkpoint = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GHashTable) with_statuses = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autofree bool *forks = find_forks(history);
    const LbBuild *today = lb_latest_so_far(history->builds, lb_date_now());
    Plan plan = {history, ledgers, with_checkpoint, with_statuses, today ? today->date : 0, forks};
    /* Every checkpoint is made before any run that it is made from goes. */
    for (size_t i = 0; i < stretches->len; i++)
        LB_EACH (const LbLane, lane, history->lanes)
            plan_lane(&plan, lane, g_array_index(stretches, Stretch, i));
    for (size_t i = 0; i < stretches->len; i++)
        prune_stretch(&plan, g_array_index(stretches, Stretch, i));
}
