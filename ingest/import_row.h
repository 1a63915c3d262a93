/* Private to the import: the keys that rows of several kinds have. */
#pragma once

#include "core/model/arrival.h"
#include "core/model/source.h"

/* A column store gives back an absent field as an empty one, so both read as empty. */
const char *lb_row_text(const json_t *row, const char *key);
/* A copy on one line, or NULL if it is empty. */
char *lb_row_line(const json_t *row, const char *key);

/* The row's branch, build and lane, as a key and as a run with nothing in it. */
char *lb_row_place(const json_t *row);
LbArrival *lb_row_arrival(const json_t *row);
/* Adds what the user declared of the run. */
void lb_row_read_declared(LbArrival *arrival, const json_t *detail);
