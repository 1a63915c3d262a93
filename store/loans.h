/* The strings that the store lends: names and texts. They last until the transaction ends. */
#pragma once

#include "store/handle.h"

#include <glib.h>

typedef struct LbStoreStrings LbStoreStrings;

/* Makes the strings that this transaction lends last until the result is released. */
LbStoreStrings *lb_store_hold_strings(LbStore *store);
void lb_store_strings_release(LbStoreStrings *strings);

/* Private to store/: where they are kept. */
GStringChunk *lb_loans_chunk(LbStore *store);
