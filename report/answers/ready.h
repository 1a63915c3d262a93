/* How the answer of `ready` is written. */
#pragma once

#include "audit/ready/ready.h"
#include "report/answers/form.h"

extern const LbForm lb_ready_form;

const char *lb_verdict_words(LbVerdict verdict);
LbTone lb_verdict_tone(LbVerdict verdict);
const char *lb_gate_word(const LbGate *gate);
LbTone lb_gate_tone(const LbGate *gate);
char *lb_gate_title(const LbGate *gate);
char *lb_measure_text(LbMeasure measure);
json_t *lb_waiver_json(const LbWaiverSummary *waiver);
