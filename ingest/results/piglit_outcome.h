/* The words for a result in piglit and IGT, whatever the format. */
#pragma once

#include "core/model/status.h"

typedef struct {
    const char *word;
    LbStatus status;
    const char *meaning; /* where the status does not say it all */
} LbPiglitOutcome;

/* NULL for NULL, or for an unknown word. */
const LbPiglitOutcome *lb_piglit_outcome(const char *word);
