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
json_t *lb_acceptance_json(const LbAcceptance *accepted);
/* The gate's remedies as one text. NULL if it has none, or if they name more than `most_tests`,
 * where that is not 0. */
char *lb_remedies_text(const LbGate *gate, size_t most_tests);
/* "4 of 5 lanes reported (hip missing; pvc not due)". */
char *lb_roster_text(const GPtrArray *roster);
/* "cuda/notes.txt, build.log and 3 more", or NULL if there are none. */
char *lb_passed_over_text(const LbPassedOver *passed_over, size_t most);
