/* The results.json of piglit, and of IGT's runner, which writes the same format. */
#pragma once

#include "ingest/results/reading.h"

/* Whether the start of a JSON document shows this format. piglit may say so only at its end. */
bool lb_piglit_opens(const char *head);
/* Whether a member of "tests" shows it by itself. */
bool lb_is_piglit_test(const char *name, const json_t *test);

/* `carried` is an object that starts empty and is passed to each call. */
void lb_read_piglit_test(LbReading *reading, const char *name, const json_t *test, json_t *carried);
void lb_finish_piglit_tests(LbReading *reading, json_t *carried, const json_t *document);
/* One of the files tests/N.json, which a run that did not finish leaves instead of results.json. */
bool lb_read_piglit_fragment(LbReading *reading, json_t *document, GError **error);

/* "spec@glsl-1.10@sin" is "spec/glsl-1.10/sin". */
char *lb_piglit_name(const char *name);
