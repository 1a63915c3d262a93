/* Numbers as text. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Returned by value, so that it can be a printf argument with nothing to free. */
typedef struct {
    char text[96];
} LbPhrase;

/* For millions of numbers, on which printf would take longer than everything else together. */
void lb_text_append_number(GString *out, uint32_t number);

LbPhrase lb_number(int64_t value);                  /* 1,270 */
LbPhrase lb_count(int64_t value, const char *noun); /* 1 test, 2 tests, 2 passes */
LbPhrase lb_decimal(double value, int places);      /* with a point in every locale */
