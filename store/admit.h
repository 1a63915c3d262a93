/* Private to store/: which arriving files join a run, and which stored ones leave it. */
#pragma once

#include "core/model/arrival.h"
#include "store/read.h"

typedef struct {
    GPtrArray *fresh;    /* LbSource: the files to add */
    GPtrArray *replaced; /* LbStoredSource: the files to remove */
    bool leaves_shards;  /* stored files stay whose tests did not arrive again */
} LbAdmission;

/* `stored` are the run's files. Notes in the arrival what is replaced. Fails if the arrival would
 * fold two lanes into one, or drop a failure that it did not run again. */
bool lb_admit(LbStore *store, const LbArrival *arrival, const GPtrArray *stored, bool replace,
              LbAdmission *admission, GError **error);
void lb_admission_clear(LbAdmission *admission);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LbAdmission, lb_admission_clear)
