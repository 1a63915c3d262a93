#include "audit/features/past_column.h"

#include "audit/ledger/moves.h"

/* The one proof that matters here; finding them all would mean reading every row. */
static bool ran_test_requiring(const LbHistory *history, const LbColumn *column,
                               const LbFeature *feature)
{
    for (size_t i = 0; i < feature->needs->len; i++) {
        LbNeed need = g_array_index(feature->needs, LbNeed, i);
        const LbTreeTest *facts = history->facts[need.test].test;
        if (need.kind == LB_NEED_REQUIRES && lb_column_executed(column, need.test) &&
            !(facts && facts->features))
            return true;
    }
    return false;
}

const LbColumn *lb_past_column(const LbSurvey *survey, LbLane *lane, const LbEntry *entry,
                               const LbFeature *feature, LbColumn **made)
{
    const LbColumn *today = lb_window_column(survey->window, lane->name);
    if (today && today->entry == entry)
        return today;
    LbColumn *column = *made = lb_column_new(survey->history, lane, entry);
    /* A later tree's REQUIRES proves nothing by itself, so today's run has to bear it out. */
    if (today && column->devices->len <= 1 &&
        ran_test_requiring(survey->history, column, feature) &&
        lb_column_has(survey->window, today, feature->name) == LB_TRUE)
        g_hash_table_insert(column->proofs, g_strdup(feature->name), GINT_TO_POINTER(LB_TRUE));
    lb_move_cells(lb_ledger_of(survey->ledgers, lane)->state->moves, lb_when(entry->run->build),
                  column->cells);
    return column;
}
