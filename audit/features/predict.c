#include "audit/features/predict.h"

#include "audit/features/driver.h"

bool lb_describes_device(const LbConfig *config, const char *feature)
{
    return lb_convention_lists(config, "device-features", feature) ||
           lb_convention_lists(config, "backends", feature) ||
           lb_convention_lists(config, "device-types", feature);
}

/* Whether a lit.local.cfg above the test adds it, or with `removed` whether one removes it. */
static LbTruth set_locally(const LbProbe *probe, const LbExpr *atom, bool removed)
{
    LbTruth done = LB_FALSE;
    LB_EACH (const LbLocalFeature, feature, probe->test ? probe->test->features : NULL) {
        if (feature->removed != removed ||
            !(atom->pattern ? g_regex_match(atom->pattern, feature->name, 0, NULL)
                            : lb_same(atom->name, feature->name)))
            continue;
        /* A pattern may match another feature than the one removed. */
        bool certain = feature->certain && !(removed && atom->pattern);
        done = MAX(done, certain ? LB_TRUE : LB_UNKNOWN);
    }
    return done;
}

static bool is_one_of_the_targets(const LbProbe *probe, const char *feature)
{
    const char *target = lb_text_after(feature, lb_convention(probe->config, "target-prefix"));
    g_autofree char *listed =
        g_strconcat(lb_convention(probe->config, "any-target-prefix"), target, NULL);
    return target && probe->device && lb_device_has(probe->device, listed) != LB_FALSE;
}

static LbTruth offered(const LbProbe *probe, const LbExpr *atom)
{
    LbTruth local = set_locally(probe, atom, false);
    LbTruth listed = probe->device ? lb_device_lookup(atom, probe->device) : LB_UNKNOWN;
    if (listed == LB_TRUE || local == LB_TRUE ||
        (probe->added && g_strv_contains(probe->added, atom->name)))
        return LB_TRUE;
    if (local == LB_UNKNOWN || (probe->column && probe->column->run->mode == LB_MODE_BUILD_ONLY &&
                                (lb_describes_device(probe->config, atom->name) ||
                                 is_one_of_the_targets(probe, atom->name))))
        return LB_UNKNOWN;
    if (listed == LB_FALSE)
        return LB_FALSE;
    void *proof;
    if (probe->column &&
        g_hash_table_lookup_extended(probe->column->proofs, atom->name, NULL, &proof))
        return GPOINTER_TO_INT(proof);
    return lb_convention_finds(probe->config, "sentinel", atom->name) ? LB_FALSE : LB_UNKNOWN;
}

LbTruth lb_probe_lookup(const LbExpr *atom, const void *data)
{
    LbTruth kept = lb_not(set_locally(data, atom, true)), has = offered(data, atom);
    return MIN(kept, has);
}

LbTruth lb_probe_blocks(const LbProbe *probe, const LbClause *clause)
{
    if (clause->kind == LB_DIRECTIVE_DRIVER)
        return lb_not(lb_driver_satisfies(probe->config, probe->device, probe->test,
                                          clause->directive, clause->text));
    if (!lb_clause_can_block(clause) || !clause->expr)
        return LB_FALSE;
    LbTruth value = lb_expr_evaluate(clause->expr, lb_probe_lookup, probe);
    LbTruth blocks = clause->kind == LB_DIRECTIVE_REQUIRES ? lb_not(value) : value;
    return clause->uncertain ? MIN(blocks, LB_UNKNOWN) : blocks;
}

LbTruth lb_probe_runs(const LbProbe *probe, const GPtrArray *clauses)
{
    if (probe->test && (probe->test->error || probe->test->no_run))
        return LB_FALSE;
    LbTruth runs = probe->test && probe->test->optional ? LB_UNKNOWN : LB_TRUE;
    LB_EACH (const LbClause, clause, clauses) {
        /* "*" is an error anywhere but in XFAIL. */
        bool unresolvable = clause->kind <= LB_DIRECTIVE_UNSUPPORTED && lb_same(clause->text, "*");
        runs = MIN(runs, unresolvable ? LB_FALSE : lb_not(lb_probe_blocks(probe, clause)));
    }
    return runs;
}

LbTruth lb_probe_passes_conditions(const LbProbe *probe, GHashTable *expressions)
{
    if (!probe->test || !probe->test->runs_if)
        return LB_TRUE;
    const LbExpr *condition = lb_expr_pool_get(expressions, probe->test->runs_if);
    return condition ? lb_expr_evaluate(condition, lb_probe_lookup, probe) : LB_UNKNOWN;
}

LbTruth lb_probe_expects_failure(const LbProbe *probe, const LbClause *clause)
{
    if (clause->kind != LB_DIRECTIVE_XFAIL)
        return LB_FALSE;
    LbTruth holds = clause->expr ? lb_expr_evaluate(clause->expr, lb_probe_lookup, probe)
                                 : lb_truth(lb_same(clause->text, "*"));
    return clause->uncertain ? MIN(holds, LB_UNKNOWN) : holds;
}

LbTruth lb_xfail_drops(const LbProbe *probe, const GPtrArray *devices, const GPtrArray *clauses,
                       const LbClause *clause)
{
    LbTruth expected = devices->len > 1 ? lb_probe_expects_failure(probe, clause) : LB_FALSE;
    if (expected == LB_FALSE)
        return LB_FALSE;
    LbTruth another_remains = LB_FALSE;
    LbProbe other = *probe;
    for (size_t i = 0; i < devices->len; i++)
        if ((other.device = devices->pdata[i]) != probe->device)
            another_remains = MAX(another_remains, lb_probe_runs(&other, clauses));
    return MIN(MIN(expected, another_remains), lb_probe_runs(probe, clauses));
}

LbTruth lb_probe_runs_among(const LbProbe *probe, const GPtrArray *devices,
                            const GPtrArray *clauses)
{
    LbTruth runs = lb_probe_runs(probe, clauses);
    LB_EACH (const LbClause, clause, runs != LB_FALSE ? clauses : NULL)
        runs = MIN(runs, lb_not(lb_xfail_drops(probe, devices, clauses, clause)));
    return runs;
}

LbTruth lb_predict(LbProbe probe, const GPtrArray *devices, const GPtrArray *clauses)
{
    LbTruth runs = LB_FALSE;
    for (size_t i = 0; i < MAX(devices->len, 1); i++) {
        probe.device = lb_array_at(devices, i);
        runs = MAX(runs, lb_probe_runs_among(&probe, devices, clauses));
    }
    return runs;
}

LbProbe lb_probe_for(const LbWindow *window, const LbColumn *column, size_t index, uint32_t test)
{
    return (LbProbe){window->history->config, column, lb_array_at(column->devices, index),
                     window->history->facts[test].test, NULL};
}

LbTruth lb_column_passes_conditions(const LbWindow *window, const LbColumn *column, uint32_t test)
{
    LbTruth any = LB_FALSE;
    for (size_t i = 0; i < lb_probe_count(column); i++) {
        LbProbe probe = lb_probe_for(window, column, i, test);
        any = MAX(any, lb_probe_passes_conditions(&probe, window->history->expressions));
    }
    return any;
}

LbTruth lb_column_runs(LbWindow *window, const LbColumn *column, uint32_t test)
{
    return lb_predict(lb_probe_for(window, column, 0, test), column->devices,
                      lb_clauses_of(window, test));
}

static LbTruth has_spelling(const LbProbe *probe, const char *feature)
{
    return lb_probe_lookup(&(LbExpr){.name = (char *)feature}, probe);
}

/* Unlike lit's expressions, this knows every spelling. A list that settles one settles them all. */
static LbTruth probe_has(const LbProbe *probe, const char *feature)
{
    const LbCapabilities *capabilities = lb_config_capabilities(probe->config);
    const char *capability = lb_capability_of(capabilities, feature);
    LbTruth has = has_spelling(probe, feature);
    LB_EACH (const char, spelling,
             capability ? lb_capability_spellings(capabilities, capability) : NULL) {
        LbTruth other = has == LB_TRUE ? LB_TRUE : has_spelling(probe, spelling);
        has = other == LB_UNKNOWN ? has : other;
    }
    void *shown;
    /* A lane's skips and passes do not say which of several devices they mean. */
    if (has != LB_TRUE && probe->column &&
        (has == LB_UNKNOWN || probe->column->devices->len == 1) &&
        g_hash_table_lookup_extended(probe->column->shown, capability ? capability : feature, NULL,
                                     &shown))
        return GPOINTER_TO_INT(shown);
    return has;
}

LbTruth lb_devices_offer(const LbConfig *config, const GPtrArray *devices, const char *feature)
{
    LbTruth any = devices->len ? LB_FALSE : LB_UNKNOWN;
    LB_EACH (const LbDevice, device, devices)
        any = MAX(any, probe_has(&(LbProbe){.config = config, .device = device}, feature));
    return any;
}

LbTruth lb_column_has(const LbWindow *window, const LbColumn *column, const char *feature)
{
    LbTruth any = LB_FALSE;
    for (size_t i = 0; i < lb_probe_count(column); i++) {
        LbProbe probe = lb_probe_for(window, column, i, 0);
        any = MAX(any, probe_has(&probe, feature));
    }
    return any;
}

LbTruth lb_predict_had(LbProbe probe, const GPtrArray *devices, const GPtrArray *clauses,
                       const char *feature)
{
    LbTruth least = LB_TRUE, most = LB_FALSE;
    for (size_t i = 0; i < MAX(devices->len, 1); i++) {
        probe.device = lb_array_at(devices, i);
        if (devices->len > 1 && lb_probe_runs_among(&probe, devices, clauses) == LB_FALSE)
            continue;
        least = MIN(least, probe_has(&probe, feature));
        most = MAX(most, probe_has(&probe, feature));
    }
    return least == most ? least : LB_UNKNOWN;
}

LbTruth lb_column_had_for(LbWindow *window, const LbColumn *column, uint32_t test,
                          const char *feature)
{
    return lb_predict_had(lb_probe_for(window, column, 0, test), column->devices,
                          lb_clauses_of(window, test), feature);
}
