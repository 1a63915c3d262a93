/* Tests' names, each kept once and referred to by id. The strings are loans; see loans.h. */
#pragma once

#include "core/base/base.h"
#include "store/handle.h"

/* Names by id. Id 0 is no test. */
const GPtrArray *lb_store_test_names(LbStore *store);
uint32_t lb_store_test_id(LbStore *store, const char *name);
/* Gives a name that has no results an id for this reading transaction. */
uint32_t lb_store_borrow_test_id(LbStore *store, const char *name);
/* Orders test ids by name; `names` is from lb_store_test_names. For lb_array_sort. */
int lb_compare_tests(const void *a, const void *b, void *names);

/* The rest is private to store/. */

/* Bits for how a name has been reported: as it is, or by a format that mangles names. */
enum { LB_SPELLING_TRUE = 1, LB_SPELLING_XUNIT = 2 };

/* Stores the name if it is new, and adds the spelling. */
uint32_t lb_intern_test(LbStore *store, const char *name, uint8_t spelling);

/* Fills the store's test_names and test_spellings, until they are forgotten. */
void lb_test_names_load(LbStore *store);
void lb_test_names_forget(LbStore *store);
/* From the first until the second, names stay out of the SQL table. */
void lb_test_names_hold(LbStore *store);
void lb_test_names_drop_held(LbStore *store);
