/* A document's tables, as text, Markdown or CSV. */
#pragma once

#include "report/document.h"

/* A table is its cells in order; the first row is the header. `headers` is comma-separated. */
void lb_table_start(LbDocument *document, const char *headers);
void lb_table_add_column(LbDocument *document, const char *header);
void lb_cell(LbDocument *document, LbTone tone, const char *text);
/* With thousands separators, except in CSV. */
void lb_cell_number(LbDocument *document, LbTone tone, int64_t number);
/* A string, number, boolean or list of strings. */
void lb_cell_json(LbDocument *document, LbTone tone, const json_t *value);
/* The values under the comma-separated `keys`. */
void lb_cells_of(LbDocument *document, const json_t *object, const char *keys);
void lb_table_end(LbDocument *document);
/* Ends it with the rows that `add_rows` adds. That is called twice, to measure and to write, so
 * that they are never all in memory. */
void lb_table_end_with(LbDocument *document, void (*add_rows)(LbDocument *, const void *data),
                       const void *data);

/* A whole table, with a row for each object and a column for each key. */
void lb_table_of(LbDocument *document, const json_t *objects, const char *keys);
