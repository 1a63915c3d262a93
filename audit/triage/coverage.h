/* The tests that a change stops running, starts running or expects to fail. */
#pragma once

#include "audit/triage/match.h"
#include "audit/triage/work.h"

/* For a lane that the base has run. */
void lb_triage_coverage(const LbTriageWork *work, const LbMatch *match);
