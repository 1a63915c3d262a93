/* The known name that an unknown one was meant to be. */
#pragma once

#include "core/base/base.h"

typedef struct LbSpeller LbSpeller;

/* Borrows the names. Of several that fit, the first is given. */
LbSpeller *lb_speller_new(const GPtrArray *known);
void lb_speller_free(LbSpeller *speller);

/* The same words, in another case or order or with other separators; or NULL. */
const char *lb_speller_variant(const LbSpeller *speller, const char *name);
/* One letter dropped, doubled or swapped, or `prefix` left off; or NULL. Another letter or digit in
 * a place is usually another device. */
const char *lb_speller_slip(const LbSpeller *speller, const char *name, const char *prefix);
