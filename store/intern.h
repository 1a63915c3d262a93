/* Test names, texts and blobs, each kept once and referred to by id. Borrowed strings last until
 * the transaction ends. */
#pragma once

#include "core/model/source.h"
#include "store/handle.h"

/* Makes the strings that this transaction lends last until the result is released. */
typedef struct LbStoreStrings {
    GStringChunk *chunk;
} LbStoreStrings;
LbStoreStrings *lb_store_hold_strings(LbStore *store);
void lb_store_strings_release(LbStoreStrings *strings);

/* Names by id. Id 0 is no test. */
const GPtrArray *lb_store_test_names(LbStore *store);
uint32_t lb_store_test_id(LbStore *store, const char *name);
/* Gives a name that has no results an id for this reading transaction. */
uint32_t lb_store_borrow_test_id(LbStore *store, const char *name);
const char *lb_store_text(LbStore *store, uint32_t id);
json_t *lb_store_json(LbStore *store, uint32_t id);
char *lb_store_blob(LbStore *store, uint32_t id);

/* The rest is private to store/. */

enum { LB_SPELLING_TRUE = 1, LB_SPELLING_XUNIT = 2 };

/* The names of a store in memory stay out of its table, from the first until the second. */
void lb_intern_hold_names(LbStore *store);
void lb_intern_drop_names(LbStore *store);
/* Fills the store's test_names and test_spellings. */
void lb_intern_load_tests(LbStore *store);
void lb_intern_forget(LbStore *store);

uint32_t lb_intern_test(LbStore *store, const char *name, uint8_t spelling);
/* NULL is id 0. */
uint32_t lb_intern_text(LbStore *store, const char *body);
uint32_t lb_intern_json(LbStore *store, const json_t *value);
uint32_t lb_intern_blob(LbStore *store, const LbLog *log);
