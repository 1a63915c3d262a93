#include "audit/features/proofs.h"

#include "audit/features/predict.h"

static void record(LbColumn *column, const char *feature, bool value)
{
    void *before;
    /* A folder can have features of its own, so results can disagree. */
    bool conflict = g_hash_table_lookup_extended(column->proofs, feature, NULL, &before) &&
                    GPOINTER_TO_INT(before) != (int)lb_truth(value);
    g_hash_table_insert(column->proofs, g_strdup(feature),
                        GINT_TO_POINTER(conflict ? LB_UNKNOWN : lb_truth(value)));
}

static void deduce(LbColumn *column, const LbProbe *probe, const LbExpr *expr, bool value)
{
    if (expr->kind == LB_EXPR_ATOM) {
        record(column, expr->name, value);
        return;
    }
    bool binds_all = expr->kind == LB_EXPR_NOT || (expr->kind == LB_EXPR_AND) == value;
    const LbExpr *open = NULL;
    size_t open_count = 0;
    LB_EACH (const LbExpr, operand, expr->operands) {
        if (binds_all) {
            deduce(column, probe, operand, value != (expr->kind == LB_EXPR_NOT));
        } else if (lb_expr_evaluate(operand, lb_probe_lookup, probe) != lb_truth(!value)) {
            open = operand;
            open_count++;
        }
    }
    if (open_count == 1)
        deduce(column, probe, open, value);
}

static void collect(GHashTable *held, const GPtrArray *clauses, bool executed)
{
    LB_EACH (const LbClause, clause, clauses) {
        if (!clause->expr || clause->uncertain || clause->kind > LB_DIRECTIVE_UNSUPPORTED ||
            (!executed && !clause->proven))
            continue;
        int bit = 1 << ((clause->kind == LB_DIRECTIVE_REQUIRES) == executed);
        g_hash_table_insert(
            held, (void *)clause->text,
            GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(held, clause->text)) | bit));
    }
}

void lb_prove_features(LbWindow *window, LbColumn *column)
{
    enum { PASSES = 3 };
    const LbHistory *history = window->history;
    const LbDevice *device = lb_array_at(column->devices, 0);
    /* One result covers several devices, and a build-only run lets unknown features through. */
    if (column->devices->len > 1 || (device && device->complete) ||
        column->run->mode == LB_MODE_BUILD_ONLY)
        return;
    /* By pooled text: bit 0 if it was seen to be false, bit 1 if true. */
    g_autoptr(GHashTable) held = g_hash_table_new(NULL, NULL);
    LB_EACH_TEST (test, window->tests) {
        const LbTreeTest *facts = history->facts[test].test;
        if (facts && facts->features)
            continue;
        if (lb_cell_unsupported(column->cells[test]))
            collect(held, lb_clauses_of_reason(window, column->details[test].reason), false);
        else if (lb_column_executed(column, test) &&
                 (!facts || history->tree_build == column->run->build))
            collect(held, lb_clauses_of(window, test), true);
    }
    g_autoptr(GPtrArray) texts = lb_sorted_keys(held);
    LbProbe probe = {.config = history->config, .column = column, .device = device};
    for (int pass = 0; pass < PASSES; pass++)
        LB_EACH (const char, text, texts)
            for (int value = 0; value < 2; value++)
                if (GPOINTER_TO_INT(g_hash_table_lookup(held, text)) & 1 << value)
                    deduce(column, &probe, lb_expr_pool_get(history->expressions, text), value);
}
