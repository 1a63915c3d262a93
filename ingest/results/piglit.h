/* The results.json of piglit, and of IGT's runner, which writes the same format. */
#pragma once

#include "ingest/results/reading.h"

/* Whether the start of a JSON document shows this format. piglit may say so only at its end. */
bool lb_piglit_opens(const char *head);
/* Whether a member of "tests" shows it by itself. */
bool lb_is_piglit_test(const char *name, const json_t *test);

/* What the tests so far have shown. Starts zero-filled. */
typedef struct {
    json_t
        *opencl_devices; /* descriptions, by the lines that name them; NULL until an OpenCL test */
    int64_t not_run;
} LbPiglitRun;

void lb_read_piglit_test(LbReading *reading, LbPiglitRun *run, const char *name,
                         const json_t *test);
void lb_finish_piglit_tests(LbReading *reading, const LbPiglitRun *run, const json_t *document);
void lb_piglit_run_clear(LbPiglitRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LbPiglitRun, lb_piglit_run_clear)

/* One of the files tests/N.json, which a run that did not finish leaves instead of results.json. */
bool lb_read_piglit_fragment(LbReading *reading, json_t *document, GError **error);

/* "spec@glsl-1.10@sin" is "spec/glsl-1.10/sin". */
char *lb_piglit_name(const char *name);
