#include "audit/features/reach.h"

#include "audit/features/predict.h"
#include "store/joins.h"
#include "store/reaches.h"
#include "store/trees.h"

typedef struct {
    LbStore *store;
    const LbConfig *config;
    GHashTable *expressions;
} Judge;

static LbReachKind kind_on_device(const Judge *judge, const LbProbe *probe, LbTruth supported)
{
    static const LbReachKind kinds[] = {[LB_PROGRAM_PERHAPS] = LB_REACH_COMMANDS,
                                        [LB_PROGRAM_RUN] = LB_REACH_RUNS,
                                        [LB_PROGRAM_BUILT] = LB_REACH_NO_PROGRAM,
                                        [LB_PROGRAM_NONE] = LB_REACH_NO_PROGRAM};
    LbTruth runs = MIN(supported, lb_probe_passes_conditions(probe, judge->expressions));
    if (runs == LB_TRUE)
        return kinds[probe->test->program];
    return runs == LB_FALSE ? LB_REACH_OFF : LB_REACH_UNKNOWN;
}

/* `xfail_held`: the result was XFAIL or XPASS, so the runner kept the devices of the XFAIL. */
static LbReach judge_test(const Judge *judge, const LbTreeTest *test, const GPtrArray *devices,
                          bool xfail_held)
{
    g_autoptr(GPtrArray) clauses =
        devices->len > 1 ? lb_clauses_new(judge->expressions, test) : NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    LbTruth anywhere = LB_FALSE;
    for (size_t i = 0; i < MAX(devices->len, 1); i++) {
        LbProbe probe = {.config = judge->config, .device = lb_array_at(devices, i), .test = test};
        /* lit ran it, so a lone device supports it whatever we would predict. */
        LbTruth supported = LB_TRUE;
        if (clauses)
            supported = xfail_held ? lb_probe_runs(&probe, clauses)
                                   : lb_probe_runs_among(&probe, devices, clauses);
        anywhere = MAX(anywhere, supported);
        lb_reach_append(text, kind_on_device(judge, &probe, supported), probe.device);
    }
    return anywhere == LB_FALSE ? 0 : g_quark_from_string(text->str);
}

LbReach lb_predict_reach(const LbHistory *history, const LbTreeTest *test, const GPtrArray *devices)
{
    return test ? judge_test(&(Judge){history->store, history->config, history->expressions}, test,
                             devices, false)
                : 0;
}

static void judge_run(const Judge *judge, const LbRun *run, const GPtrArray *trees)
{
    g_autofree LbCell *cells =
        lb_store_cells(judge->store, run, lb_store_test_names(judge->store)->len);
    g_autoptr(GPtrArray) devices = lb_store_devices(judge->store, run);
    g_autoptr(LbReaches) reaches = lb_reaches_new();
    LB_EACH (const LbTree, tree, trees)
        LB_EACH (const LbTreeTest, test, tree->tests)
            if (lb_run_executed(run, cells[test->id]) && !test->no_run && !test->error)
                lb_reaches_set(reaches, test->id,
                               judge_test(judge, test, devices,
                                          lb_cell_status(cells[test->id]) == LB_XFAIL ||
                                              lb_cell_status(cells[test->id]) == LB_XPASS));
    lb_store_put_reaches(judge->store, run->id, reaches, cells);
}

void lb_judge_reach(LbStore *store, const LbConfig *config)
{
    g_autoptr(GHashTable) expressions = lb_expr_pool_new();
    g_autoptr(GArray) runs = lb_store_unjudged_runs(store);
    g_autoptr(GPtrArray) trees = NULL;
    lb_store_join(store, config);
    LbBuild build = {0};
    for (size_t i = 0; i < runs->len; i++) {
        LbRun *run = lb_store_run(store, g_array_index(runs, int64_t, i));
        if (!run)
            return;
        int64_t build_id = lb_store_build_of_run(store, run->id);
        if (build_id != build.id) {
            build.id = build_id;
            g_clear_pointer(&trees, g_ptr_array_unref);
            trees = lb_store_trees(store, &build);
            lb_facts_name_tests(store, trees);
        }
        judge_run(&(Judge){store, config, expressions}, run, trees);
        lb_run_free(run);
    }
}
