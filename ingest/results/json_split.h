/* Streams a JSON document. jansson cannot, and the "tests" of lit or piglit may run to a gigabyte.
 */
#pragma once

#include "ingest/io/stream.h"

/* `key` is NULL for an element of an array. */
typedef bool (*LbElementVisitor)(const char *key, json_t *element, void *data, GError **error);

/* Visits each element of a top-level "tests" array or object, and returns the rest of the document.
 * NaN becomes null, and escapes that jansson refuses become visible text. A repeated key is refused
 * unless `keys_repeat`: the last would win, and "fail" then "pass" would read as a pass. */
json_t *lb_json_split(LbStream *text, bool keys_repeat, LbElementVisitor visit, void *data,
                      GError **error);
