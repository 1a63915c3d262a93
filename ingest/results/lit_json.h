/* lit's own JSON and its resultdb form, which share an envelope. */
#pragma once

#include "ingest/results/reading.h"

/* What the elements so far say of later ones. Starts zero-filled. */
typedef struct {
    json_t *waiting;  /* entries that may be micro-results of a test still to come */
    bool has_foreign; /* an element was no test of lit's */
} LbLitJson;

/* One element of a top-level "tests" array. */
bool lb_read_lit_test(LbReading *reading, LbLitJson *lit, json_t *test, GError **error);
void lb_finish_lit_tests(LbReading *reading, const LbLitJson *lit, const json_t *document);
void lb_lit_json_clear(LbLitJson *lit);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LbLitJson, lb_lit_json_clear)
