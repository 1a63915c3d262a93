/* Writing an answer as indented JSON. */
#pragma once

#include "report/answers/form.h"

/* `json` is what the form made of the answer. A failure shows in ferror. */
void lb_write_json(FILE *out, const LbForm *form, const void *answer, const json_t *json);
