/* How the answer of `runs` is written. */
#pragma once

#include "report/answers/form.h"

extern const LbForm lb_runs_form;
