/* How the answer of `triage` is written. */
#pragma once

#include "report/answers/form.h"

extern const LbForm lb_triage_form;
