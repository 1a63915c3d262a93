/* Failures by cause, as cause.html shows them. */
#pragma once

#include "report/site/lists.h"

/* Of LbCause. */
extern const LbListForm lb_cause_list;
