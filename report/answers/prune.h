/* How the answer of `prune` is written. */
#pragma once

#include "report/answers/form.h"

extern const LbForm lb_prune_form;
