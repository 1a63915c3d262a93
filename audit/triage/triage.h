/* Sets a change against its base. */
#pragma once

#include "audit/triage/answer.h"

/* `resultless` names folders of the change that held no results, and that it does not know as
 * lanes. */
LbTriage *lb_triage(LbHistory *change, const LbHistory *base, const LbStrings *resultless);
void lb_triage_free(LbTriage *triage);
