#include "core/cause/sieve.h"

static uint16_t roll(uint16_t hash, char byte)
{
    return (uint16_t)(hash << 6 ^ ((byte | 0x20) * 23 & 0x3ff));
}

void lb_sieve_fill(LbSieve *sieve, const char *text)
{
    memset(sieve, 0, sizeof *sieve);
    for (uint16_t hash = 0; *text; text++) {
        hash = roll(hash, *text);
        sieve->bits[hash >> 3] |= 1 << (hash & 7);
    }
}

static bool may_have(const LbSieve *sieve, const char *word)
{
    uint16_t hash = 0;
    for (size_t i = 0; word[i]; i++) {
        hash = roll(hash, word[i]);
        if (i >= 2 && !(sieve->bits[hash >> 3] >> (hash & 7) & 1))
            return false;
    }
    return true;
}

bool lb_sieve_may_have(const LbSieve *sieve, char *const *words)
{
    LB_EACH_STRING (word, words)
        if (may_have(sieve, word))
            return true;
    return false;
}
