/* Times are compared as logarithms, since noise grows with the time that it is in. Each run's times
 * are first divided by its pace, which is how much slower than usual its typical test was. A slow
 * machine is then one fact, and hides no slower test, on that night or on later ones. */
#include "audit/answers/slower.h"
#include "audit/fleet/cells.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_TIMES = 10,
    MOST_RUNS_TRIED = 30,
    FEWEST_FOR_PACE = 8,
    SHORTEST_FOR_PACE_MS = 100, /* a shorter time is mostly that of starting a process */
};

static const double default_seconds = 2, default_ratio = 1.5;
/* A test must also be this much slower than it has lately been at its slowest; a lane likewise. */
static const double over_slowest = 1.2;
/* The distance from the median to a quartile, in standard deviations of a normal distribution. */
static const double quartile = 0.6745;

/* A run's clean passes. */
typedef struct {
    float *times; /* by test id; NAN for the rest */
    double pace;
    double scatter; /* of its tests about that */
} Timing;

typedef struct {
    size_t test_count, run_count;
    Timing now, earlier[MOST_TIMES];
    float *usual; /* by test id; NAN if it has too few times, or none now */
    double noise; /* the typical test's deviation from run to run */
    double least_seconds, least_ratio;
} Comparison;

static int compare_doubles(const void *a, const void *b)
{
    return LB_ORDER(*(const double *)a, *(const double *)b);
}

/* Sorts them. Of two in the middle, it is the lower. */
static double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return values[(count - 1) / 2];
}

static float *new_times(size_t count)
{
    float *times = g_new(float, count);
    for (size_t test = 0; test < count; test++)
        times[test] = NAN;
    return times;
}

/* A failure, a retry and a printed skip each take a time of their own. */
static Timing read_timing(const LbHistory *history, const LbRun *run, size_t count)
{
    Timing timing = {.times = new_times(count)};
    g_autofree LbCell *cells = lb_history_cells(history, run);
    g_autoptr(GArray) rows = lb_store_rows(history->store, run);
    for (size_t i = 0; i < rows->len; i++) {
        const LbRow *row = lb_row_at(rows, i);
        if (row->test < count && row->ms > 0 && cells[row->test].bits == LB_PASS)
            timing.times[row->test] = logf((float)row->ms / 1000);
    }
    return timing;
}

/* The baseline and the runs before it. */
static void read_earlier(Comparison *comparison, const LbHistory *history,
                         const LbLaneEvents *events)
{
    const LbLane *lane = lb_history_lane(history, events->column->lane->name);
    const LbEntry *last =
        lane ? lb_lane_in_build(lane, history->builds->pdata[events->baseline->build->position])
             : NULL;
    for (size_t back = 0; last && back <= last->position && back < MOST_RUNS_TRIED &&
                          comparison->run_count < MOST_TIMES;
         back++) {
        const LbEntry *entry = lane->entries->pdata[last->position - back];
        const LbRun *run = entry->run;
        if (run->ms && !run->pruning && !entry->trust.dry && run->mode == events->column->run->mode)
            comparison->earlier[comparison->run_count++] =
                read_timing(history, run, comparison->test_count);
    }
}

/* Returns how many the test has. */
static size_t earlier_times(const Comparison *comparison, size_t test, double *times)
{
    size_t count = 0;
    for (size_t run = 0; run < comparison->run_count; run++) {
        const Timing *timing = &comparison->earlier[run];
        if (!isnan(timing->times[test]))
            times[count++] = timing->times[test] - timing->pace;
    }
    return count;
}

/* Returns how many tests have one. */
static int64_t find_usual_times(Comparison *comparison)
{
    int64_t found = 0;
    for (size_t test = 1; test < comparison->test_count; test++) {
        double times[MOST_TIMES];
        size_t count = earlier_times(comparison, test, times);
        if (count < LB_FEWEST_TIMES || isnan(comparison->now.times[test]))
            continue;
        comparison->usual[test] = (float)median(times, count);
        found++;
    }
    return found;
}

static bool shows_pace(const Comparison *comparison, size_t test)
{
    return comparison->usual[test] >= log(SHORTEST_FOR_PACE_MS / 1000.0);
}

static void find_pace(const Comparison *comparison, Timing *timing)
{
    g_autofree double *ratios = g_new(double, comparison->test_count);
    size_t count = 0;
    for (size_t test = 1; test < comparison->test_count; test++)
        if (shows_pace(comparison, test) && !isnan(timing->times[test]))
            ratios[count++] = timing->times[test] - comparison->usual[test];
    if (count < FEWEST_FOR_PACE)
        return;
    timing->pace = median(ratios, count);
    /* From the faster side, which slower tests do not widen. */
    timing->scatter = (timing->pace - ratios[count / 4]) / quartile;
}

static double deviation(const double *values, size_t count)
{
    double sum = 0, squares = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    for (size_t i = 0; i < count; i++)
        squares += pow(values[i] - sum / (double)count, 2);
    return sqrt(squares / (double)(count - 1));
}

static void find_noise(Comparison *comparison)
{
    g_autofree double *deviations = g_new(double, comparison->test_count);
    size_t count = 0;
    for (size_t test = 1; test < comparison->test_count; test++) {
        double times[MOST_TIMES];
        if (shows_pace(comparison, test))
            deviations[count++] = deviation(times, earlier_times(comparison, test, times));
    }
    comparison->noise = count < FEWEST_FOR_PACE ? 0 : median(deviations, count);
}

static double seconds_of(double time)
{
    return round(exp(time) * 1000) / 1000;
}

static bool is_beyond(const Comparison *comparison, double from, double to)
{
    return to - from >= comparison->least_seconds && to >= from * comparison->least_ratio;
}

static bool is_slower(const Comparison *comparison, uint32_t test)
{
    /* A fast machine makes no test slower than it was measured. */
    double usual = comparison->usual[test],
           now = comparison->now.times[test] - MAX(comparison->now.pace, 0);
    if (isnan(usual) || !is_beyond(comparison, seconds_of(usual), seconds_of(now)))
        return false;
    double times[MOST_TIMES];
    size_t count = earlier_times(comparison, test, times);
    qsort(times, count, sizeof *times, compare_doubles);
    /* One slow night is a limit of its own, and need not widen the noise as well. */
    double own = deviation(times, count > MOST_TIMES / 2 ? count - 1 : count);
    double noise = fmax(own, fmax(comparison->noise, comparison->now.scatter));
    /* The fewer the times, the less they say of the noise. */
    double deviations = 4 + 15.0 / (double)count;
    return now > times[count - 1] + log(over_slowest) && now - usual > deviations * noise;
}

static void judge_lane(LbSlower *slower, const Comparison *comparison, const char *name)
{
    LbSlowerLane lane = {.factor = exp(comparison->now.pace)};
    for (size_t run = 0; run < comparison->run_count; run++)
        if (comparison->now.pace <= comparison->earlier[run].pace + log(over_slowest))
            return;
    for (size_t test = 1; test < comparison->test_count; test++) {
        if (isnan(comparison->usual[test]))
            continue;
        lane.tests++;
        lane.from += seconds_of(comparison->usual[test]);
        lane.to += seconds_of(comparison->now.times[test]);
    }
    if (!is_beyond(comparison, lane.from, lane.from * lane.factor))
        return;
    lane.lane = g_strdup(name);
    g_ptr_array_add(slower->lanes, g_memdup2(&lane, sizeof lane));
}

static void judge(LbSlower *slower, Comparison *comparison, const LbWindow *window,
                  const LbColumn *column)
{
    for (size_t run = 0; run < comparison->run_count; run++)
        find_pace(comparison, &comparison->earlier[run]);
    find_usual_times(comparison);
    find_pace(comparison, &comparison->now);
    find_noise(comparison);
    judge_lane(slower, comparison, column->lane->name);
    LB_EACH_TEST (test, window->tests) {
        if (!is_slower(comparison, test))
            continue;
        LbSlowerTest found = {g_strdup(lb_history_name(window->history, test)),
                              g_strdup(column->lane->name), seconds_of(comparison->usual[test]),
                              column->details[test].ms / 1000.0};
        g_ptr_array_add(slower->tests, g_memdup2(&found, sizeof found));
    }
}

static double setting_or(const LbConfig *config, const char *key, double otherwise)
{
    double value = lb_setting_number(lb_config_section(config, "slower", ""), key);
    return value < 0 ? otherwise : value;
}

static void compare_lane(LbSlower *slower, const LbWindow *window, const LbHistory *past,
                         const LbLaneEvents *events)
{
    const LbHistory *history = window->history;
    if (!events->baseline || !events->column->run->ms) {
        lb_strings_add(slower->untimed, events->column->lane->name);
        return;
    }
    Comparison comparison = {
        .test_count = history->test_count,
        .now = read_timing(history, events->column->run, history->test_count),
        .usual = new_times(history->test_count),
        .least_seconds = setting_or(history->config, "min-seconds", default_seconds),
        .least_ratio = setting_or(history->config, "min-ratio", default_ratio)};
    read_earlier(&comparison, past, events);
    if (find_usual_times(&comparison))
        judge(slower, &comparison, window, events->column);
    else
        lb_strings_add(slower->untimed, events->column->lane->name);
    for (size_t run = 0; run < comparison.run_count; run++)
        g_free(comparison.earlier[run].times);
    g_free(comparison.now.times);
    g_free(comparison.usual);
}

static void free_test(void *data)
{
    LbSlowerTest *test = data;
    g_free(test->test);
    g_free(test->lane);
    g_free(test);
}

static void free_lane(void *data)
{
    g_free(((LbSlowerLane *)data)->lane);
    g_free(data);
}

static int compare_losses(const void *a, const void *b)
{
    const LbSlowerTest *left = *(LbSlowerTest *const *)a, *right = *(LbSlowerTest *const *)b;
    return LB_ORDER(right->to - right->from, left->to - left->from);
}

LbSlower *lb_slower(const LbWindow *window, const LbEvents *events)
{
    LbSlower *slower = g_new(LbSlower, 1);
    *slower = (LbSlower){g_ptr_array_new_with_free_func(free_test),
                         g_ptr_array_new_with_free_func(free_lane), lb_strings_new()};
    LB_EACH (const LbLaneEvents, lane, events->lanes)
        compare_lane(slower, window, events->other ? events->other : window->history, lane);
    g_ptr_array_sort(slower->tests, compare_losses);
    return slower;
}

void lb_slower_free(LbSlower *slower)
{
    g_ptr_array_unref(slower->tests);
    g_ptr_array_unref(slower->lanes);
    g_ptr_array_unref(slower->untimed);
    g_free(slower);
}
