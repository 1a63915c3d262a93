/* How the answer of `disables` is written, and that of `why` for a tracker. */
#pragma once

#include "audit/answers/disables.h"
#include "report/answers/form.h"

extern const LbForm lb_disables_form;

/* What a patch does with the row, or why it stays; NULL if there is nothing to say. */
char *lb_disable_outcome_words(const LbDisable *disable);
/* The same as JSON keys. */
json_t *lb_disable_outcome_json(const LbDisable *disable);
/* Where it applies, how old it is, when it last ran and who owns it. */
char *lb_disable_facts(const LbDisable *disable);
