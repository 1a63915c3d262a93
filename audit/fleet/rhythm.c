/* Only a regular rhythm excuses an absence. If every absence taught one, an unreliable runner would
 * soon not be missed. */
#include "audit/fleet/rhythm.h"

#include "core/base/date.h"

#include <stdlib.h>

enum {
    RECENT_GAPS = 12,
    RECENT_DAYS = 8 * 7,
    FEWEST_BUILDS_SKIPPED = 6, /* in equal gaps, before those are more than chance */
    FEWEST_RUNS_REMEMBERED = 3,
    FORGOTTEN_AFTER_DAYS = 30,
    MONDAY_TO_FRIDAY = 0x1f,
};

static const char *const day_names[] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                        "Friday", "Saturday", "Sunday"};

/* The builds that it ran in. Traces show too few of them to tell a habit by. */
static GPtrArray *builds_with_runs(const LbLane *lane)
{
    GPtrArray *builds = g_ptr_array_new();
    LB_EACH (const LbEntry, entry, lane->entries)
        if (entry->run->pruning != LB_TRACE)
            g_ptr_array_add(builds, (void *)entry->run->build);
    return builds;
}

static int compare_gaps(const void *a, const void *b)
{
    return LB_ORDER(*(const int64_t *)a, *(const int64_t *)b);
}

/* How far from its hour a scheduled job may start. */
static int64_t slack_of(int64_t period)
{
    return MIN(period / 4, LB_DAY / 2);
}

/* The time between its runs, or 0 unless that is regular and leaves out builds. */
static int64_t equal_gap(const GPtrArray *ran)
{
    size_t count = MIN(ran->len - 1, RECENT_GAPS), first = ran->len - 1 - count;
    int64_t gaps[RECENT_GAPS], sorted[RECENT_GAPS];
    if (count < 2)
        return 0;
    for (size_t i = 0; i < count; i++)
        sorted[i] = gaps[i] =
            ((LbBuild *)ran->pdata[first + i + 1])->date - ((LbBuild *)ran->pdata[first + i])->date;
    qsort(sorted, count, sizeof *sorted, compare_gaps);
    int64_t period = sorted[(count - 1) / 2];
    size_t equal = 0, shorter = 0, skipped = 0;
    for (size_t i = 0; i < count; i++) {
        const LbBuild *from = ran->pdata[first + i], *to = ran->pdata[first + i + 1];
        shorter += gaps[i] < period - slack_of(period);
        if (ABS(gaps[i] - period) <= slack_of(period) && to->position > from->position + 1) {
            equal++;
            skipped += to->position - from->position - 1;
        }
    }
    /* An extra run by hand cuts one gap into two shorter ones; an outage makes a longer one. */
    size_t extra_allowed = period >= 3 * LB_DAY && count >= 5 ? 2 : count / RECENT_GAPS * 2;
    bool regular = equal >= 2 && shorter <= extra_allowed && equal * 3 >= (count - shorter) * 2;
    return regular && skipped >= FEWEST_BUILDS_SKIPPED ? period : 0;
}

/* 0 is Monday. */
static int weekday_of(int64_t day)
{
    return (int)((day + 3) % 7);
}

typedef struct {
    int ran[7], missed[7]; /* days with a build, by weekday */
} Week;

static Week tally_week(const LbLane *lane, const GPtrArray *builds, const GPtrArray *ran)
{
    const LbBuild *first = ran->pdata[0], *last = ran->pdata[ran->len - 1];
    Week week = {0};
    bool ran_that_day = false;
    for (size_t i = last->position + 1; i-- > first->position;) {
        const LbBuild *build = builds->pdata[i];
        int64_t day = build->date / LB_DAY;
        if (last->date / LB_DAY - day >= RECENT_DAYS)
            break;
        ran_that_day |= lb_lane_in_build(lane, build) != NULL;
        if (i > first->position && ((LbBuild *)builds->pdata[i - 1])->date / LB_DAY == day)
            continue;
        (ran_that_day ? week.ran : week.missed)[weekday_of(day)]++;
        ran_that_day = false;
    }
    return week;
}

/* A bit for each weekday on which it runs; 0 unless it keeps to some and rests on others. */
static unsigned working_days(Week week)
{
    unsigned working = 0;
    int ran = 0, missed = 0, fewest_rests = G_MAXINT;
    for (int day = 0; day < 7; day++) {
        /* One run by hand does not end a long habit. */
        if (week.ran[day] > (week.missed[day] >= 5)) {
            working |= 1U << day;
            ran += week.ran[day];
            missed += week.missed[day];
        } else if (week.missed[day]) {
            fewest_rests = MIN(fewest_rests, week.missed[day]);
        }
    }
    bool is_office_week = working == MONDAY_TO_FRIDAY && week.missed[5] && week.missed[6];
    int rests_needed = 3;
    if (is_office_week)
        rests_needed = missed ? 2 : 1;
    bool has_rested = fewest_rests != G_MAXINT && fewest_rests >= rests_needed;
    return has_rested && missed * 5 <= ran ? working : 0;
}

static char *describe_days(unsigned working)
{
    if (working == MONDAY_TO_FRIDAY)
        return g_strdup("it runs on weekdays");
    g_autoptr(LbStrings) names = lb_strings_new();
    for (int day = 0; day < 7; day++)
        lb_strings_add(names, working >> day & 1 ? day_names[day] : NULL);
    g_autofree char *days = lb_strings_join(names, ", ", 0);
    return g_strdup_printf("it runs every %s", days);
}

static bool only_rested_since(unsigned working, const LbBuild *last, const LbBuild *build)
{
    int64_t today = build->date / LB_DAY;
    for (int64_t day = MIN(last->date / LB_DAY + 1, today); day <= today; day++)
        if (working >> weekday_of(day) & 1)
            return false;
    return true;
}

/* A slow lane is due on its day and overdue the day after. */
static void judge_period(LbLane *lane, int64_t period, const LbBuild *last, const LbBuild *build)
{
    int64_t elapsed = build->date - last->date;
    bool is_daily = period <= LB_DAY;
    lane->period = period;
    lane->due = elapsed >= period - slack_of(period) ||
                (is_daily && build->date / LB_DAY > last->date / LB_DAY && elapsed >= period / 2);
    lane->overdue = is_daily ? lane->due : elapsed > period + LB_DAY / 2;
}

static void judge_by_habit(LbLane *lane, const GPtrArray *ran, const GPtrArray *builds,
                           const LbBuild *build)
{
    const LbBuild *first = ran->pdata[0], *last = ran->pdata[ran->len - 1];
    int64_t period = equal_gap(ran);
    Week week = tally_week(lane, builds, ran);
    unsigned working = working_days(week);
    if (period && __builtin_popcount(working) == 1)
        working = 0;
    lane->due = lane->overdue = true;
    if (period)
        judge_period(lane, period, last, build);
    lane->rests = working != 0;
    if (working && only_rested_since(working, last, build))
        lane->due = lane->overdue = false;
    /* Its first weekend: the audit waits for Monday, but a release needs its run. */
    if (!(week.ran[5] + week.ran[6] + week.missed[5] + week.missed[6]) &&
        only_rested_since(MONDAY_TO_FRIDAY, last, build))
        lane->overdue = false;
    if (working)
        lane->rhythm = describe_days(working);
    else if (period)
        lane->rhythm = g_strdup_printf("it runs every %s", lb_duration_text(period).text);
    else if (last->position - first->position + 1 == ran->len)
        lane->rhythm = g_strdup("it usually runs in every build");
    else
        lane->rhythm = g_strdup("it has no regular rhythm that would excuse it");
}

/* A new lane that other builds do without may turn out to be weekly. The audit waits that long, but
 * a release needs its run. */
static void judge_newcomer(LbLane *lane, const GPtrArray *ran, const LbBuild *build)
{
    const LbBuild *last = ran->pdata[ran->len - 1];
    size_t before = ran->len > 1 ? ((LbBuild *)ran->pdata[0])->position + 1 : 0;
    lane->overdue = true;
    if (last->position >= before + 2 && !lb_setting_flag(lane->section, "required"))
        judge_period(lane, 7 * LB_DAY, last, build);
    lane->due = true;
    lane->rhythm =
        g_strdup_printf("it has run %s, so its rhythm is unknown", ran->len > 1 ? "twice" : "once");
}

/* Tried and dropped. A release still looks for what its ledger has open. */
static bool is_forgotten(const LbLane *lane, const GPtrArray *ran, const LbBuild *build)
{
    const LbEntry *latest = lb_lane_latest(lane);
    int64_t unstarted = latest->trust.fault ? latest->run->counts[LB_UNRESOLVED] : 0;
    return lane->entries->len == ran->len && latest->run->failed == unstarted &&
           !lb_setting_flag(lane->section, "required") &&
           build->date - latest->run->build->date > FORGOTTEN_AFTER_DAYS * LB_DAY;
}

void lb_lane_judge_rhythm(LbLane *lane, const GPtrArray *builds, const LbBuild *build)
{
    const LbEntry *latest = lb_lane_latest(lane);
    int64_t every = (int64_t)lb_setting_number(lane->section, "every");
    g_autoptr(GPtrArray) ran = builds_with_runs(lane);
    const LbEntry *trace = lb_array_at(lane->entries, (size_t)lane->entries->len - 1);
    if (!latest && trace) {
        judge_period(lane, every > 0 ? every : 7 * LB_DAY, trace->run->build, build);
        lane->rhythm = g_strdup("its runs have been pruned");
    } else if (!latest) {
        lane->due = lane->overdue = true;
        lane->rhythm = g_strdup("the config expects it");
    } else if (every > 0) {
        judge_period(lane, every, latest->run->build, build);
        lane->rhythm =
            g_strdup_printf("the config expects it every %s", lb_duration_text(every).text);
    } else if (ran->len >= FEWEST_RUNS_REMEMBERED) {
        judge_by_habit(lane, ran, builds, build);
    } else {
        judge_newcomer(lane, ran, build);
        lane->forgotten = is_forgotten(lane, ran, build);
    }
    if (lb_lane_has_ended(lane) || (latest && latest->run->build == build))
        lane->due = lane->overdue = false;
}
