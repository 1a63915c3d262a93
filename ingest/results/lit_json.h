/* lit's own JSON and its resultdb form, which share an envelope. */
#pragma once

#include "ingest/results/reading.h"

/* One element of a top-level "tests" array, from lit's JSON or resultdb. `carried` holds
 * what one element says of later ones; it starts empty. */
bool lb_read_lit_test(LbReading *reading, json_t *test, json_t *carried, GError **error);
void lb_finish_lit_tests(LbReading *reading, json_t *carried, const json_t *document);
