/* How the answer of `ready` is written. */
#pragma once

#include "report/answers/form.h"

extern const LbForm lb_ready_form;

const char *lb_verdict_words(const json_t *ready);
const char *lb_gate_word(const json_t *gate);
char *lb_gate_title(const json_t *gate);
