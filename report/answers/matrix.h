/* How the answer of `matrix` is written. */
#pragma once

#include "report/answers/form.h"

extern const LbForm lb_matrix_form;
