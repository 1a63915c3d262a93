/* How the answer of `whatif` is written. */
#pragma once

#include "report/answers/form.h"

extern const LbForm lb_whatif_form;
