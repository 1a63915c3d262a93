/* Private to store/: test names, texts and blobs, each kept once and referred to by id. */
#pragma once

#include "store/sql.h"

enum { LB_SPELLING_TRUE = 1, LB_SPELLING_XUNIT = 2 };

/* Fills the store's test_names and test_spellings. */
void lb_intern_load_tests(LbStore *store);
void lb_intern_forget(LbStore *store);

uint32_t lb_intern_test(LbStore *store, const char *name, uint8_t spelling);
/* NULL is id 0. */
uint32_t lb_intern_text(LbStore *store, const char *body);
uint32_t lb_intern_json(LbStore *store, const json_t *value);
uint32_t lb_intern_blob(LbStore *store, const LbLog *log);
