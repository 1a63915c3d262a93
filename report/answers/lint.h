/* How the answer of `lint` is written. */
#pragma once

#include "report/answers/form.h"

extern const LbForm lb_lint_form;
