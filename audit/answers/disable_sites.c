#include "audit/answers/disable_sites.h"

bool lb_is_disable(const LbClause *clause, const LbConfig *config)
{
    return !clause->uncertain &&
           (clause->kind == LB_DIRECTIVE_UNSUPPORTED || clause->kind == LB_DIRECTIVE_XFAIL ||
            lb_clause_requires_sentinel(clause, config));
}

int64_t lb_max_disable_age(const LbConfig *config)
{
    return (int64_t)lb_setting_number(lb_config_section(config, "audit", ""), "max-disable-age");
}

bool lb_disable_is_old(const LbClause *clause, const LbHistory *history)
{
    int64_t since = clause->source->since, limit = since ? lb_max_disable_age(history->config) : -1;
    return limit >= 0 && history->build->date - since > limit;
}

void lb_sites_add(GPtrArray *sites, const LbWindow *window, const LbColumn *column, uint32_t test)
{
    for (size_t i = 0; i < lb_probe_count(column); i++) {
        LbSite site = {.probe = lb_probe_for(window, column, i, test),
                       .lane = column->lane->name,
                       .alone = lb_probe_count(column) == 1};
        g_ptr_array_add(sites, g_memdup2(&site, sizeof site));
    }
}

GPtrArray *lb_sites_of(LbWindow *window, uint32_t test)
{
    GPtrArray *sites = g_ptr_array_new_with_free_func(g_free);
    LB_EACH (const LbColumn, column, window->all_columns) {
        const LbColumn *own = lb_window_column(window, column->lane->name);
        if (own && own != column)
            continue;
        size_t first = sites->len;
        lb_sites_add(sites, window, column, test);
        for (LbSite *site; (site = lb_array_at(sites, first)); first++) {
            site->cell = column->cells[test];
            if (lb_cell_unsupported(site->cell))
                site->named = lb_clauses_of_reason(window, column->details[test].reason);
        }
    }
    return sites;
}

static LbTruth with_sentinels_set(const LbExpr *expr, const LbProbe *probe)
{
    if (lb_is_sentinel(expr, probe->config))
        return LB_TRUE;
    if (expr->kind == LB_EXPR_ATOM || expr->kind == LB_EXPR_NOT)
        return lb_expr_evaluate(expr, lb_probe_lookup, probe);
    LbTruth result = lb_truth(expr->kind == LB_EXPR_AND);
    LB_EACH (const LbExpr, operand, expr->operands) {
        LbTruth value = with_sentinels_set(operand, probe);
        result = expr->kind == LB_EXPR_OR ? MAX(result, value) : MIN(result, value);
    }
    return result;
}

LbTruth lb_requirement_without_sentinels(const LbSite *site, const LbClause *clause)
{
    return clause->expr ? with_sentinels_set(clause->expr, &site->probe) : LB_UNKNOWN;
}

static LbTruth by_features(const LbSite *site, const LbClause *clause)
{
    return clause->kind == LB_DIRECTIVE_XFAIL ? lb_probe_expects_failure(&site->probe, clause)
                                              : lb_probe_blocks(&site->probe, clause);
}

static LbTruth by_result(const LbSite *site, const GPtrArray *clauses, const LbClause *clause)
{
    LbStatus status = lb_cell_status(site->cell);
    bool is_xfail = clause->kind == LB_DIRECTIVE_XFAIL;
    if (is_xfail ? status == LB_PASS || status == LB_FAIL : lb_status_ran(status))
        return LB_FALSE;
    if (is_xfail ? status != LB_XFAIL && status != LB_XPASS : status != LB_UNSUPPORTED)
        return LB_UNKNOWN;
    LB_EACH (const LbClause, named, site->named)
        if (named->proven && named->kind == clause->kind && lb_same(named->text, clause->text))
            return LB_TRUE;
    LB_EACH (const LbClause, other, clauses)
        if (other != clause && (other->kind == LB_DIRECTIVE_XFAIL) == is_xfail &&
            by_features(site, other) != LB_FALSE)
            return LB_UNKNOWN;
    return LB_TRUE;
}

LbTruth lb_disable_holds(const LbSite *site, const GPtrArray *clauses, const LbClause *clause)
{
    LbTruth holds = by_features(site, clause);
    /* A lane that only builds lets through what depends on a device. */
    if (holds == LB_UNKNOWN && site->probe.column->run->mode == LB_MODE_BUILD_ONLY)
        return LB_FALSE;
    if (holds == LB_UNKNOWN && site->alone)
        holds = by_result(site, clauses, clause);
    if (clause->kind == LB_DIRECTIVE_REQUIRES &&
        lb_requirement_without_sentinels(site, clause) == LB_FALSE)
        return LB_FALSE;
    return holds;
}
