#include "audit/ledger/losses.h"

#include "audit/features/blockers.h"
#include "audit/fleet/environment.h"

const LbColumn *lb_judged_column(const LbWindow *window, const LbLane *lane)
{
    LB_EACH (const LbColumn, column, window->stand_ins)
        if (column->lane == lane)
            return column;
    const LbColumn *column = lb_window_column(window, lane->name);
    return column && column->entry->sound ? column : NULL;
}

void lb_each_loss(LbAudit *audit, void (*visit)(LbAudit *audit, const LbColumn *column,
                                                uint32_t test, const LbTrail *trail))
{
    LB_EACH (LbLane, lane, audit->history->lanes) {
        const LbColumn *column = lane->retired ? NULL : lb_judged_column(audit->window, lane);
        if (!column)
            continue;
        const LbTrail *trails = lb_lane_track(audit->history, lane)->trails;
        g_autoptr(GArray) lost = g_array_new(false, false, sizeof(uint32_t));
        for (uint32_t test = 1; test < audit->history->test_count; test++)
            if (trails[test].lost)
                g_array_append_val(lost, test);
        lb_history_sort_tests(audit->history, lost);
        LB_EACH_TEST (test, lost)
            visit(audit, column, test, &trails[test]);
    }
}

json_t *lb_loss_environment(const LbHistory *history, const LbLane *lane, const LbTrail *trail)
{
    const LbEntry *after = trail->lost->entry,
                  *before = after ? lb_lane_sound_before(lane, after->position) : NULL;
    return before ? lb_environment_change(history->store, before->run, after->run) : NULL;
}

const char *lb_cell_fate(LbCell cell)
{
    if (cell & LB_CELL_HOLLOW)
        return "a pass that prints a skip";
    return !cell                 ? "gone"
           : lb_status_ran(cell) ? "only compiled"
                                 : lb_status_name(lb_cell_status(cell));
}

void lb_finding_add_loss(LbAudit *audit, LbFinding *finding, const LbColumn *column, uint32_t test,
                         const LbTrail *trail)
{
    LbCell cell = column->cells[test];
    g_autofree char *why =
        cell == LB_UNSUPPORTED ? lb_blockers_text(audit->window, column, test) : NULL;
    json_auto_t *environment = lb_loss_environment(audit->history, column->lane, trail);
    g_autofree char *changed = lb_environment_text(environment);
    lb_finding_add(finding, test, column->lane->name);
    lb_finding_evidence(
        finding, "%s: %s in %s, %s since %s%s%s%s%s", lb_history_name(audit->history, test),
        lb_status_name(lb_cell_status(trail->cell)), trail->proved->build, lb_cell_fate(cell),
        trail->lost->build, why ? "; " : "", why ? why : "", *changed ? "; " : "", changed);
    bool certain = false;
    g_autoptr(GPtrArray) blockers =
        cell == LB_UNSUPPORTED ? lb_blockers(audit->window, column, test, &certain) : NULL;
    LB_EACH (const LbClause, clause, certain ? blockers : NULL)
        lb_finding_at_clause(audit, finding, test, clause);
    audit->explained[test] = true;
}
