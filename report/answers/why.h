/* How the answer of `why` is written. */
#pragma once

#include "report/answers/form.h"

extern const LbForm lb_why_form;
