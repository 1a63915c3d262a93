/* What one run's result makes of one test's record. Nothing else decides what became of a test. */
#pragma once

#include "audit/fleet/lane.h"
#include "store/checkpoint.h"

void lb_record_step(LbRecord *record, const LbEntry *entry, LbCell cell, LbReach reach,
                    const char *name);

/* The record of a test that has moved. Only a sound run shows a move, so others may have shown it
 * under its new name already: last, `runs_since` runs ago. */
LbRecord lb_records_join(LbRecord old_name, LbRecord new_name, size_t runs_since);

static inline int lb_record_flips(const LbRecord *record)
{
    return __builtin_popcount(record->flips);
}

static inline int lb_record_retries(const LbRecord *record)
{
    return __builtin_popcount(record->retries);
}

static inline bool lb_record_is_running(const LbRecord *record)
{
    return record->proved && !record->lost;
}

/* Its last proof was a failure, whether or not it still runs. */
static inline bool lb_record_is_failing(const LbRecord *record)
{
    return lb_cell_failed(record->proof);
}
