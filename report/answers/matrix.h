/* How the answer of `matrix` is written. */
#pragma once

#include "core/model/status.h"
#include "report/answers/form.h"

extern const LbForm lb_matrix_form;

LbTone lb_status_tone(const char *name);
/* "complete", or what is wrong with a run of the matrix or runs answer. */
char *lb_run_state_text(const json_t *run);
