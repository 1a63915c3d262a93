/* Streams a JSON document. jansson cannot, and lit's "tests" array may run to a gigabyte. */
#pragma once

#include "ingest/io/stream.h"

typedef bool (*LbElementVisitor)(json_t *element, void *data, GError **error);

/* Visits each element of a top-level "tests" array and returns the rest of the document. NaN
 * becomes null, and escapes that jansson refuses become visible text. A repeated key is refused
 * unless `keys_repeat`: the last would win, and "fail" then "pass" would read as a pass. */
json_t *lb_json_split(LbStream *text, bool keys_repeat, LbElementVisitor visit, void *data,
                      GError **error);
