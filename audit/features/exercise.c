#include "audit/features/exercise.h"

LbTruth lb_need_met(LbNeed need, const char *feature, LbProbe probe, const GPtrArray *devices,
                    const GPtrArray *clauses)
{
    if (probe.test && probe.test->program == LB_PROGRAM_BUILT &&
        lb_describes_device(probe.config, feature))
        return LB_FALSE;
    /* It would have been skipped without what it needs. */
    if (need.kind >= LB_NEED_SKIP)
        return LB_TRUE;
    LbTruth had = lb_predict_had(probe, devices, clauses, feature);
    bool would_have_said =
        need.kind == LB_NEED_PRINTED && probe.column && lb_run_shows_output(probe.column->run);
    return had == LB_UNKNOWN && would_have_said ? LB_TRUE : had;
}

/* lit's word overrules a feature list, as on the lane's run of today. But an earlier run that
 * lacked the feature may simply be from before the test required it. */
static bool predates_requirement(LbWindow *window, const LbColumn *column, uint32_t test,
                                 const char *feature)
{
    const LbColumn *today = lb_window_column(window, column->lane->name);
    if (column == today || lb_column_had_for(window, column, test, feature) != LB_FALSE)
        return false;
    return !today || !lb_column_executed(today, test) ||
           lb_column_had_for(window, today, test, feature) != LB_FALSE;
}

LbTruth lb_column_met(LbWindow *window, const LbColumn *column, LbNeed need, const char *feature)
{
    if (lb_cell_without_program(column->cells[need.test]) ||
        (!column->reaches && lb_column_passes_conditions(window, column, need.test) == LB_FALSE))
        return LB_FALSE;
    if (need.kind == LB_NEED_REQUIRES && predates_requirement(window, column, need.test, feature))
        return LB_FALSE;
    return lb_need_met(need, feature, lb_probe_for(window, column, 0, need.test), column->devices,
                       lb_clauses_of(window, need.test));
}

bool lb_column_exercised(LbWindow *window, const LbColumn *column, LbNeed need, const char *feature)
{
    return lb_column_executed(column, need.test) &&
           lb_cell_passed_cleanly(column->cells[need.test]) &&
           lb_column_met(window, column, need, feature) == LB_TRUE;
}
