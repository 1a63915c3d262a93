/* The JSON formats. */
#pragma once

#include "ingest/results/reading.h"

/* Leaves the format unknown, without an error, for JSON that holds no results. */
bool lb_read_json(LbReading *reading, LbStream *text, GError **error);

/* Each of these sets the format if the document is its own, and else does nothing. */
bool lb_read_gtest_json(LbReading *reading, json_t *document, GError **error);
bool lb_read_ctrf(LbReading *reading, json_t *document, GError **error);
bool lb_read_opencl_cts(LbReading *reading, json_t *document, GError **error);

/* One element of a top-level "tests" array, from lit's JSON or resultdb. `carried` holds
 * what one element says of later ones; it starts empty. */
bool lb_read_lit_test(LbReading *reading, json_t *test, json_t *carried, GError **error);
void lb_finish_lit_tests(LbReading *reading, json_t *carried);
