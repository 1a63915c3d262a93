#include "audit/triage/match.h"

#include "audit/fleet/cells.h"
#include "audit/ledger/moves.h"
#include "core/model/test_name.h"

static void lend_names(LbStore *from, LbStore *to)
{
    const GPtrArray *names = lb_store_test_names(from);
    for (size_t test = 1; test < names->len; test++)
        lb_store_borrow_test_id(to, names->pdata[test]);
}

void lb_share_names(LbStore *one, LbStore *other)
{
    lend_names(one, other);
    lend_names(other, one);
}

/* lit's xunit spells some names otherwise than its JSON, and either side may have only xunit. */
static void match_spellings(LbMatch *match, const LbCell *before, const LbCell *after)
{
    const LbHistory *change = match->change, *base = match->base;
    g_autoptr(GHashTable) by_spelling = lb_table_new(NULL);
    for (uint32_t test = 1; test < base->test_count; test++)
        if (lb_cell_listed(before[test]) && !lb_cell_listed(after[test]))
            g_hash_table_insert(by_spelling, lb_name_mangle(lb_history_name(base, test)),
                                GUINT_TO_POINTER(test));
    for (uint32_t test = 1; test < change->test_count; test++) {
        if (!match->base_tests[test] || lb_cell_listed(before[match->base_tests[test]]))
            continue;
        g_autofree char *spelling = lb_name_mangle(lb_history_name(change, test));
        if (g_hash_table_contains(by_spelling, spelling))
            match->base_tests[test] = GPOINTER_TO_UINT(g_hash_table_lookup(by_spelling, spelling));
    }
}

/* The change's cells, by the base's test id. */
static LbCell *cells_in_base(const LbMatch *match)
{
    LbCell *cells = g_new0(LbCell, match->base->test_count);
    for (uint32_t test = 1; test < match->change->test_count; test++)
        if (match->base_tests[test])
            cells[match->base_tests[test]] = match->column->cells[test];
    return cells;
}

/* The change may move a test, or be older than the base's move of it. */
static void follow_moves(LbMatch *match, const LbCell *before)
{
    const LbHistory *change = match->change, *base = match->base;
    g_autofree LbCell *after = cells_in_base(match);
    g_autofree uint32_t *known_as = g_new0(uint32_t, base->test_count);
    g_autoptr(GArray) moves = g_array_new(false, false, sizeof(LbMove));
    lb_find_edit_moves(base, change->trees, before, after, moves);
    for (size_t i = 0; i < moves->len; i++)
        known_as[g_array_index(moves, LbMove, i).to] = g_array_index(moves, LbMove, i).from;
    const GArray *past = match->ledger->state->moves;
    for (size_t i = past->len; i-- > 0;) {
        LbMove move = g_array_index(past, LbMove, i);
        if (!lb_cell_listed(before[move.from]))
            known_as[move.from] = known_as[move.to] ? known_as[move.to] : move.to;
    }
    for (uint32_t test = 1; test < change->test_count; test++)
        if (known_as[match->base_tests[test]])
            match->base_tests[test] = known_as[match->base_tests[test]];
}

static void compare_listings(LbMatch *match)
{
    const LbHistory *base = match->base;
    const LbEntry *sound = match->sound = lb_lane_last_sound(match->ledger->lane);
    const LbCell *before = match->before =
        sound ? lb_history_cells(base, sound->run) : g_new0(LbCell, base->test_count);
    g_autofree LbCell *by_name = cells_in_base(match);
    match_spellings(match, before, by_name);
    follow_moves(match, before);
    g_autofree LbCell *after = cells_in_base(match);
    for (uint32_t test = 1; test < base->test_count; test++) {
        if (!lb_record_is_running(lb_ledger_record(match->ledger, test)))
            continue;
        if (!lb_cell_listed(after[test]))
            g_array_append_val(match->absent, test);
        else
            match->present++;
    }
}

LbMatch lb_match_new(const LbHistory *change, const LbColumn *column, const LbHistory *base,
                     LbLedgers *base_ledgers)
{
    const LbLane *lane = lb_history_lane(base, column->lane->name);
    LbMatch match = {.change = change,
                     .base = base,
                     .column = column,
                     .ledger = lane && lane->entries->len ? lb_ledger_of(base_ledgers, lane) : NULL,
                     .base_tests = g_new0(uint32_t, change->test_count),
                     .absent = g_array_new(false, false, sizeof(uint32_t))};
    for (uint32_t test = 1; test < change->test_count; test++)
        if (lb_cell_listed(column->cells[test]))
            match.base_tests[test] = lb_store_test_id(base->store, lb_history_name(change, test));
    if (match.ledger)
        compare_listings(&match);
    return match;
}

/* lit's xunit spells some names otherwise, and the base may know the true one. */
const char *lb_match_name(const LbMatch *match, uint32_t test)
{
    const char *own = lb_history_name(match->change, test),
               *known = lb_history_name(match->base, match->base_tests[test]);
    g_autofree char *as_xunit = lb_name_mangle(known);
    return lb_same(as_xunit, own) ? known : own;
}

void lb_match_clear(LbMatch *match)
{
    g_free(match->base_tests);
    g_free(match->before);
    g_array_unref(match->absent);
}
