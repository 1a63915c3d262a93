/* What a lane's results prove about its features: a skip makes its reason's expressions false or
 * true, and an execution makes every REQUIRES true and every UNSUPPORTED false. */
#pragma once

#include "audit/fleet/window.h"

/* Fills the column's proofs. */
void lb_prove_features(LbWindow *window, LbColumn *column);
