#include "audit/fleet/rhythm.h"

#include "core/base/date.h"

enum { RECENT_GAPS = 12 };

static int compare_gaps(const void *a, const void *b)
{
    return LB_ORDER(*(const int64_t *)a, *(const int64_t *)b);
}

/* High enough to allow for a lane's habits, and low enough to forget one outage. */
static int64_t usual_gap(GArray *gaps)
{
    g_array_sort(gaps, compare_gaps);
    return g_array_index(gaps, int64_t, (gaps->len - 1) * 3 / 4);
}

static int64_t builds_between(const GPtrArray *builds, const LbBuild *from, const LbBuild *to,
                              bool with_weekends)
{
    int64_t count = 0;
    for (size_t i = from->position + 1; i <= to->position; i++)
        count += with_weekends || !lb_date_is_weekend(((LbBuild *)builds->pdata[i])->date);
    return count;
}

/* The builds that it ran in. Traces show too few of them to tell a habit by. */
static GPtrArray *builds_with_runs(const LbLane *lane)
{
    GPtrArray *builds = g_ptr_array_new();
    LB_EACH (const LbEntry, entry, lane->entries)
        if (entry->run->pruning != LB_TRACE)
            g_ptr_array_add(builds, (void *)entry->run->build);
    return builds;
}

/* A slow lane is due on its day and overdue the day after. */
static void judge_period(LbLane *lane, int64_t period, int64_t elapsed)
{
    lane->period = period > LB_DAY ? period : 0;
    lane->due = elapsed >= period - period / 20;
    lane->overdue = period <= LB_DAY ? lane->due : elapsed > period + LB_DAY / 2;
    lane->due |= period <= LB_DAY;
}

static void judge_by_habit(LbLane *lane, const GPtrArray *ran, const GPtrArray *builds,
                           const LbBuild *build, int64_t elapsed)
{
    size_t count = ran->len, first = count > RECENT_GAPS ? count - RECENT_GAPS - 1 : 0;
    bool weekends = count < 3;
    for (size_t i = first; i < count; i++)
        weekends |= lb_date_is_weekend(((LbBuild *)ran->pdata[i])->date);
    g_autoptr(GArray) build_gaps = g_array_new(false, false, sizeof(int64_t));
    g_autoptr(GArray) time_gaps = g_array_new(false, false, sizeof(int64_t));
    for (size_t i = first + 1; i < count; i++) {
        const LbBuild *from = ran->pdata[i - 1], *to = ran->pdata[i];
        g_array_append_vals(build_gaps, &(int64_t){builds_between(builds, from, to, weekends)}, 1);
        g_array_append_vals(time_gaps, &(int64_t){to->date - from->date}, 1);
    }
    int64_t missed = builds_between(builds, ran->pdata[count - 1], build, weekends);
    if (usual_gap(build_gaps) <= 1) {
        lane->due = true;
        lane->overdue = missed > 0;
        lane->rhythm = g_strdup(weekends ? "it usually runs in every build"
                                         : "it usually runs in every weekday's build");
        return;
    }
    int64_t period = lane->period = usual_gap(time_gaps);
    lane->due = missed > 0 && elapsed >= period - period / 20;
    lane->overdue = missed > 0 && elapsed > period + MIN(period, LB_DAY) / 2;
    lane->rhythm = g_strdup_printf("it usually runs every %s", lb_duration_text(period).text);
}

void lb_lane_judge_rhythm(LbLane *lane, const GPtrArray *builds, const LbBuild *build)
{
    const LbEntry *latest = lb_lane_latest(lane);
    int64_t every = (int64_t)lb_setting_number(lane->section, "every");
    int64_t elapsed = latest ? build->date - latest->run->build->date : 0;
    g_autoptr(GPtrArray) ran = builds_with_runs(lane);
    const LbEntry *trace = lb_array_at(lane->entries, (size_t)lane->entries->len - 1);
    if (!latest && trace) {
        judge_period(lane, every > 0 ? every : 7 * LB_DAY, build->date - trace->run->build->date);
        lane->rhythm = g_strdup("its runs have been pruned");
    } else if (!latest) {
        lane->due = lane->overdue = true;
        lane->rhythm = g_strdup("the config expects it");
    } else if (every > 0) {
        judge_period(lane, every, elapsed);
        lane->rhythm =
            g_strdup_printf("the config expects it every %s", lb_duration_text(every).text);
    } else if (ran->len > 1) {
        judge_by_habit(lane, ran, builds, build, elapsed);
    } else {
        /* One run shows no rhythm. A lane that earlier builds did without may be weekly. */
        judge_period(lane,
                     latest->run->build->position >= 2 && !latest->position &&
                             !lb_setting_flag(lane->section, "required")
                         ? 7 * LB_DAY
                         : 0,
                     elapsed);
        lane->due = true;
        lane->rhythm = g_strdup("it has run once, so its rhythm is unknown");
    }
    if (lane->retired || (latest && latest->run->build == build))
        lane->due = lane->overdue = false;
}
