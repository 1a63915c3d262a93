/* A quick proof that a text lacks a word, which spares most outputs most of the rules' patterns. */
#pragma once

#include "core/base/base.h"

/* A bit for each three bytes in a row, in either case. */
typedef struct {
    uint8_t bits[1 << 13];
} LbSieve;

void lb_sieve_fill(LbSieve *sieve, const char *text);
/* False only if the text has none of the words. */
bool lb_sieve_may_have(const LbSieve *sieve, char *const *words);
