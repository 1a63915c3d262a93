#include "audit/fleet/trust.h"

#include "core/base/text.h"
#include "core/model/run_devices.h"
#include "core/model/test_name.h"

#include <stdlib.h>

/* The drop must be large in number too, or one disabled test would break a small lane. */
enum { RECENT_RUNS = 7, SMALLEST_DROP = 10, PERCENT_KEPT = 80 };
/* Fewer tests may all fail for reasons of their own. */
enum { FEWEST_ON_DEAD_DEVICE = 10 };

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
        const LbRun *run = lb_lane_entry(lane, position)->run;
        if (lb_run_is_complete(run))
            recent[count++] = executed_count(run) - (store ? executed_shards(store, run) : 0);
    }
    qsort(recent, count, sizeof *recent, compare_counts);
    return count ? recent[count / 2] : 0;
}

bool lb_count_shrank(int64_t executed, int64_t usual)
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

static bool names_a_device(LbStore *store, const LbRun *run)
{
    g_autoptr(GPtrArray) devices = lb_store_devices(store, run);
    g_autofree char *names = lb_devices_names(devices);
    return *names;
}

/* The two runs may be of two stores. A pruned one has only its totals. */
static int64_t count_lost_passes(const LbRun *before, LbStore *before_store, const LbRun *run,
                                 LbStore *store)
{
    if (!before->has_cells || !run->has_cells)
        return lb_run_clean_passes(before) - lb_run_clean_passes(run);
    const GPtrArray *names = lb_store_test_names(before_store);
    g_autofree LbCell *was = lb_store_cells(before_store, before, names->len);
    const GPtrArray *new_names = lb_store_test_names(store);
    g_autofree LbCell *is = lb_store_cells(store, run, new_names->len);
    /* Moves are only known between sound runs, so a new pass with the same file name will do. */
    g_autoptr(GHashTable) arrived = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t test = 1; test < new_names->len; test++)
        if (lb_cell_passed_cleanly(is[test]) &&
            !lb_cell_listed(was[lb_store_test_id(before_store, new_names->pdata[test])]))
            g_hash_table_add(arrived, (void *)lb_name_file(new_names->pdata[test]));
    int64_t lost = 0;
    for (size_t test = 1; test < names->len; test++) {
        if (!lb_cell_passed_cleanly(was[test]))
            continue;
        LbCell cell = is[lb_store_test_id(store, names->pdata[test])];
        lost += lb_cell_listed(cell)
                    ? !lb_cell_passed_cleanly(cell) && lb_cell_status(cell) < LB_SKIPPED
                    : !g_hash_table_contains(arrived, lb_name_file(names->pdata[test]));
    }
    return lost;
}

/* A job may list the devices of a machine whose tests use none, so the passes must suffer too. */
static const char *device_fault(const LbEntry *baseline, LbStore *baseline_store, const LbRun *run,
                                LbStore *store)
{
    if (!baseline || !run->signs.empty_listings || run->mode == LB_MODE_BUILD_ONLY ||
        run->partial || !names_a_device(baseline_store, baseline->run) ||
        names_a_device(store, run))
        return NULL;
    int64_t lost = count_lost_passes(baseline->run, baseline_store, run, store);
    bool are_many =
        lost >= SMALLEST_DROP || (lost > 1 && lost * 4 >= lb_run_clean_passes(baseline->run));
    return are_many ? "its listing no longer has a device, and many tests no longer pass" : NULL;
}

/* lit's JSON omits what --max-time left out. But lit gives up only after waiting that long for one
 * test, so the run takes far longer than the tests that it lists explain. Only a recent run is a
 * measure, or fewer workers on the night of a deletion would break the lane for good. */
static bool ran_out_of_time(const LbEntry *baseline, const LbEntry *entry)
{
    enum { LEAST_WAIT_MS = 700 };
    if (!baseline || entry->position - baseline->position > RECENT_RUNS)
        return false;
    const LbRun *before = baseline->run, *run = entry->run;
    if (run->tests >= before->tests || !before->signs.wall_ms || run->signs.accounted >= run->tests)
        return false;
    /* All tests may be slower, or one may have kept the other workers waiting. */
    double slowed =
        (double)before->signs.wall_ms * MAX(1, (double)run->ms / (double)MAX(before->ms, 1));
    double expected = MAX(
        slowed, (double)(before->signs.wall_ms + run->signs.slowest_ms - before->signs.slowest_ms));
    return (double)run->signs.wall_ms > MAX(expected * 1.5, expected + LEAST_WAIT_MS);
}

/* Under --no-execute a test is at worst UNRESOLVED or XPASS. */
static bool shows_no_execution(const LbRun *run)
{
    return run->signs.blank_passes && !run->signs.exit_codes && !run->counts[LB_FAIL] &&
           !run->counts[LB_TIMEOUT] && !run->counts[LB_XFAIL] && !run->counts[LB_FLAKYPASS];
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
    if (lb_count_shrank(executed, usual) && run->signs.gtest_files)
        usual = usual_count(lane, entry->position, store);
    const LbEntry *baseline = lb_lane_sound_before(lane, entry->position);
    if (!lb_count_shrank(executed, usual) && ran_out_of_time(baseline, entry))
        return g_strdup_printf(
            "it lists %s fewer than in %s and took far longer, as when lit's --max-time cuts a run",
            lb_count(baseline->run->tests - run->tests, "test").text, baseline->run->build->name);
    if (!lb_count_shrank(executed, usual) || lost_features(store, baseline, run))
        return NULL;
    return g_strdup_printf("it executed %s, and usually %s", lb_count(executed, "test").text,
                           lb_number(usual).text);
}

static const char *dry_fault(const LbLane *past, const LbRun *run)
{
    if (!past->expects_exit_codes || !shows_no_execution(run))
        return NULL;
    return "it executed nothing: its passes lack the \"Exit Code: 0\" that this lane's have "
           "had, as with lit --no-execute";
}

const char *lb_fault_after(const LbLane *past, LbStore *past_store, const LbRun *run,
                           LbStore *store)
{
    const char *dry = dry_fault(past, run);
    return dry ? dry : device_fault(lb_lane_last_sound(past), past_store, run, store);
}

void lb_lane_judge_runs(LbLane *lane, LbStore *store)
{
    bool has_passed = false;
    lane->expects_exit_codes = false;
    LB_EACH (LbEntry, entry, lane->entries) {
        const LbRun *run = entry->run;
        LbTrust *trust = &entry->trust;
        const char *dry = dry_fault(lane, run);
        const char *no_device =
            run->signs.empty_listings
                ? device_fault(lb_lane_sound_before(lane, entry->position), store, run, store)
                : NULL;
        trust->dry = dry;
        trust->fault = g_strdup(dry ? dry : no_device);
        if (!trust->fault)
            trust->fault = find_fault(lane, entry, store);
        trust->sound = !trust->fault && lb_run_is_complete(run);
        trust->executes = !trust->dry && run->mode != LB_MODE_BUILD_ONLY;
        /* A run that was cut short or filtered is right as far as it goes. */
        trust->skips = !trust->dry && !no_device && (!trust->fault || run->problem);
        trust->dead = no_device || (has_passed && run->failed >= FEWEST_ON_DEAD_DEVICE &&
                                    run->failed == run->tests);
        has_passed |= lb_run_clean_passes(run) > 0;
        trust->lists_all = trust->sound && !run->unnamed_tests;
        if (!trust->dry && (run->signs.exit_codes || run->signs.blank_passes))
            lane->expects_exit_codes = run->signs.exit_codes > run->signs.blank_passes;
    }
}
