#include "audit/fleet/trust.h"

#include "core/base/text.h"
#include "core/model/test_name.h"

#include <stdlib.h>

/* The drop must be large in number too, or one disabled test would break a small lane. */
enum { RECENT_RUNS = 7, SMALLEST_DROP = 10, PERCENT_KEPT = 80 };

static int64_t executed_count(const LbRun *run)
{
    int64_t count = run->executed;
    for (LbStatus status = LB_FAIL; status < LB_STATUS_END; status++)
        count += lb_run_executed(run, lb_cell_of(status, false)) ? run->unnamed[status] : 0;
    return count;
}

/* Format version 1 stored the shards of lit's GoogleTest format as tests. */
static int64_t executed_shards(LbStore *store, const LbRun *run)
{
    const GPtrArray *names = lb_store_test_names(store);
    g_autofree LbCell *cells = lb_store_cells(store, run, names->len);
    int64_t count = 0;
    for (size_t test = 1; test < names->len; test++)
        count += lb_run_executed(run, cells[test]) && lb_name_is_shard(names->pdata[test]);
    return count;
}

static int compare_counts(const void *a, const void *b)
{
    return LB_ORDER(*(const int64_t *)a, *(const int64_t *)b);
}

/* Shrunken runs count too, so a lasting change becomes the usual and is then reported as lost
 * coverage. With a store, shards are left out, which takes longer. */
static int64_t usual_count(const LbLane *lane, size_t position, LbStore *store)
{
    int64_t recent[RECENT_RUNS];
    size_t count = 0;
    while (position-- > 0 && count < RECENT_RUNS) {
        const LbRun *run = ((LbEntry *)lane->entries->pdata[position])->run;
        if (lb_run_is_complete(run))
            recent[count++] = executed_count(run) - (store ? executed_shards(store, run) : 0);
    }
    qsort(recent, count, sizeof *recent, compare_counts);
    return count ? recent[count / 2] : 0;
}

static bool shrank(int64_t executed, int64_t usual)
{
    return usual - executed >= SMALLEST_DROP && executed * 100 < usual * PERCENT_KEPT;
}

/* With all its tests still listed and a feature gone, the cause is known, and is feature-drift. */
static bool lost_features(LbStore *store, const LbEntry *baseline, const LbRun *run)
{
    if (!baseline || run->tests * 100 < baseline->run->tests * PERCENT_KEPT)
        return false;
    g_autoptr(GPtrArray) before = lb_store_devices(store, baseline->run);
    g_autoptr(GPtrArray) after = lb_store_devices(store, run);
    g_autoptr(LbStrings) lost = lb_devices_missing(before, after);
    return lost->len > 0;
}

static char *find_fault(const LbLane *lane, const LbEntry *entry, LbStore *store)
{
    const LbRun *run = entry->run;
    if (run->problem || run->partial)
        return g_strdup(run->problem);
    int64_t executed = executed_count(run), usual = usual_count(lane, entry->position, NULL);
    if (run->mode == LB_MODE_BUILD_ONLY)
        return usual ? g_strdup_printf("it only compiled, and usually executes %s",
                                       lb_count(usual, "test").text)
                     : NULL;
    if (!executed)
        return g_strdup_printf("it executed none of its %s", lb_count(run->tests, "test").text);
    if (shrank(executed, usual))
        usual = usual_count(lane, entry->position, store);
    if (!shrank(executed, usual) ||
        lost_features(store, lb_lane_sound_before(lane, entry->position), run))
        return NULL;
    return g_strdup_printf("it executed %s, and usually %s", lb_count(executed, "test").text,
                           lb_number(usual).text);
}

void lb_lane_judge_runs(LbLane *lane, LbStore *store)
{
    LB_EACH (LbEntry, entry, lane->entries) {
        const LbRun *run = entry->run;
        LbTrust *trust = &entry->trust;
        trust->fault = find_fault(lane, entry, store);
        trust->sound = !trust->fault && lb_run_is_complete(run);
        trust->executes = run->mode != LB_MODE_BUILD_ONLY;
        /* A run that was cut short or filtered is right as far as it goes. */
        trust->skips = !trust->fault || run->problem;
        trust->lists_all = trust->sound && !run->unnamed_tests;
    }
}
