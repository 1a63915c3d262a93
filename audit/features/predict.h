/* What lit would decide for a test on a lane's devices, in three values. */
#pragma once

#include "audit/features/clauses.h"

typedef struct {
    const LbConfig *config;
    const LbColumn *column;   /* NULL for a lane that does not exist yet */
    const LbDevice *device;   /* NULL if the lane lists none */
    const LbTreeTest *test;   /* the tree's entry, or NULL */
    const char *const *added; /* features to suppose present, or NULL */
} LbProbe;

LbTruth lb_probe_lookup(const LbExpr *atom, const void *data);
LbTruth lb_probe_blocks(const LbProbe *probe, const LbClause *clause);
/* False for any clause but an XFAIL. */
LbTruth lb_probe_expects_failure(const LbProbe *probe, const LbClause *clause);
/* Whether lit would run a test with these clauses. */
LbTruth lb_probe_runs(const LbProbe *probe, const GPtrArray *clauses);
/* Where several devices could run a test, SYCL leaves out those on which it is expected to fail.
 * The first says whether one clause does that to the probe's device, which is one of `devices`. */
LbTruth lb_xfail_drops(const LbProbe *probe, const GPtrArray *devices, const GPtrArray *clauses,
                       const LbClause *clause);
LbTruth lb_probe_runs_among(const LbProbe *probe, const GPtrArray *devices,
                            const GPtrArray *clauses);
/* The same for any of `devices`, which replace the probe's own. */
LbTruth lb_predict(LbProbe probe, const GPtrArray *devices, const GPtrArray *clauses);

/* Whether the conditions on the RUN lines that matter hold. `expressions` is a pool. */
LbTruth lb_probe_passes_conditions(const LbProbe *probe, GHashTable *expressions);
/* Whether the feature is a device's, which a test that is only built cannot exercise. */
bool lb_describes_device(const LbConfig *config, const char *feature);

/* Of those of `devices` that could run the test: whether all have the feature, or none (false). */
LbTruth lb_predict_had(LbProbe probe, const GPtrArray *devices, const GPtrArray *clauses,
                       const char *feature);

/* For the column's device number `index`, which is NULL past the last. */
LbProbe lb_probe_for(const LbWindow *window, const LbColumn *column, size_t index, uint32_t test);
/* A lane without a device list is probed once. */
static inline size_t lb_probe_count(const LbColumn *column)
{
    return MAX(column->devices->len, 1);
}

LbTruth lb_column_runs(LbWindow *window, const LbColumn *column, uint32_t test);
/* On any device. */
LbTruth lb_column_passes_conditions(const LbWindow *window, const LbColumn *column, uint32_t test);
/* Whether any of the devices, or any of the lane's, has the feature under any spelling. */
LbTruth lb_devices_offer(const LbConfig *config, const GPtrArray *devices, const char *feature);
LbTruth lb_column_has(const LbWindow *window, const LbColumn *column, const char *feature);
/* lb_predict_had, for a test as it is today. */
LbTruth lb_column_had_for(LbWindow *window, const LbColumn *column, uint32_t test,
                          const char *feature);
