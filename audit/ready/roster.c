#include "audit/ready/roster.h"

#include "audit/fleet/trust.h"
#include "audit/ready/tally.h"

static const char compared[] = "it ran in the build compared against";

static void free_attendance(void *data)
{
    LbAttendance *attendance = data;
    g_free(attendance->lane);
    g_free(attendance->why);
    g_free(attendance);
}

static LbAttendance *add(GPtrArray *roster, const char *lane, LbPresence presence, const char *why)
{
    LbAttendance attendance = {.lane = g_strdup(lane), .presence = presence, .why = g_strdup(why)};
    g_ptr_array_add(roster, g_memdup2(&attendance, sizeof attendance));
    return roster->pdata[roster->len - 1];
}

static const char *why_unfinished(const LbReadiness *readiness, LbLedgers *ledgers,
                                  const LbLane *lane)
{
    const LbEntry *latest = lb_lane_latest(lane);
    if (latest && latest->trust.fault && !lane->forgotten)
        return "its last run was broken";
    return lb_ledger_has_open_problem(readiness, lb_ledger_of(ledgers, lane))
               ? "its last run left failures or losses open"
               : NULL;
}

static const char *why_needed(const LbReadiness *readiness, const LbLane *lane)
{
    if (lb_setting_flag(lane->section, "required"))
        return "the config requires it";
    if (lane->due)
        return lane->rhythm;
    if (readiness->against &&
        lb_build_run(readiness->against, readiness->history->config, lane->name))
        return compared;
    return why_unfinished(readiness, readiness->survey->ledgers, lane);
}

/* Retiring a lane needs no reason and never expires, so it must not pass for a waiver. */
static void add_retired(const LbReadiness *readiness, GPtrArray *roster, const LbLane *lane)
{
    const LbEntry *latest = lb_lane_latest(lane);
    bool ran = lb_window_column(readiness->window, lane->name);
    if (latest && !lane->gave_way && latest->run->build->date >= lb_losses_since(readiness) &&
        lb_ledger_has_open_problem(readiness, lb_ledger_of(readiness->survey->ledgers, lane)))
        add(roster, lane->name, ran ? LB_LANE_RAN : LB_LANE_MISSING,
            "it was retired with failures or losses open, which need a waiver")
            ->retired = true;
}

/* A new branch has no past of its own to tell a dry run or a lost device by. */
const char *lb_run_fault(const LbReadiness *readiness, const LbColumn *column)
{
    const LbHistory *fork = readiness->events->fork;
    const LbLane *past = fork ? lb_history_lane(fork, column->lane->name) : NULL;
    const char *fault = column->entry->trust.fault;
    return fault || !past ? fault : lb_fault_after(past, fork->store, column->run, fork->store);
}

static void add_run(const LbReadiness *readiness, GPtrArray *roster, const LbColumn *column)
{
    LbAttendance *attendance = add(roster, column->lane->name, LB_LANE_RAN, NULL);
    attendance->broken = lb_run_fault(readiness, column);
    attendance->empty = attendance->broken && !column->run->tests;
    attendance->why = attendance->empty ? g_strdup("it left no results") : NULL;
}

static void add_own(const LbReadiness *readiness, GPtrArray *roster, const LbLane *lane)
{
    const LbColumn *column = lb_window_column(readiness->window, lane->name);
    const char *why = column || lane->retired ? NULL : why_needed(readiness, lane);
    if (lane->retired)
        add_retired(readiness, roster, lane);
    else if (column)
        add_run(readiness, roster, column);
    else if (why)
        add(roster, lane->name, LB_LANE_MISSING, why);
    else if (!lane->forgotten)
        add(roster, lane->name, LB_LANE_NOT_DUE, lane->rhythm);
}

static bool is_stranger(const LbReadiness *readiness, const GPtrArray *roster, const char *lane)
{
    const LbHistory *history = readiness->history;
    return !lb_history_lane(history, lane) && !lb_attendance_of(roster, lane) &&
           lb_setting_number(lb_config_section(history->config, "lane", lane), "retired") < 0;
}

/* Another branch can have lanes that this one has never seen. */
static void add_inherited(const LbReadiness *readiness, GPtrArray *roster)
{
    LB_EACH (const LbRun, run, readiness->against ? readiness->against->runs : NULL) {
        const char *lane = lb_config_lane_name(readiness->history->config, run->lane);
        if (is_stranger(readiness, roster, lane))
            add(roster, lane, LB_LANE_MISSING, compared);
    }
    const LbEvents *events = readiness->events;
    LB_EACH (const LbLane, lane, events->fork ? events->fork->lanes : NULL) {
        if (!is_stranger(readiness, roster, lane->name))
            continue;
        const char *why = lane->overdue ? "it was missing"
                                        : why_unfinished(readiness, events->fork_ledgers, lane);
        g_autofree char *there = g_strdup_printf("on %s, when this branch began, %s",
                                                 events->fork->build->branch, why ? why : "");
        if (why)
            add(roster, lane->name, LB_LANE_MISSING, there);
    }
}

static int compare_attendances(const void *a, const void *b)
{
    return strcmp((*(LbAttendance *const *)a)->lane, (*(LbAttendance *const *)b)->lane);
}

GPtrArray *lb_roster(const LbReadiness *readiness)
{
    GPtrArray *roster = g_ptr_array_new_with_free_func(free_attendance);
    LB_EACH (const LbLane, lane, readiness->history->lanes)
        add_own(readiness, roster, lane);
    add_inherited(readiness, roster);
    g_ptr_array_sort(roster, compare_attendances);
    return roster;
}

const LbAttendance *lb_attendance_of(const GPtrArray *roster, const char *lane)
{
    LB_EACH (const LbAttendance, attendance, roster)
        if (lb_same(attendance->lane, lane))
            return attendance;
    return NULL;
}
