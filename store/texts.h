/* Texts and blobs, each kept once and referred to by id. Id 0 is NULL. */
#pragma once

#include "core/model/log.h"
#include "store/handle.h"

/* A loan; see loans.h. */
const char *lb_store_text(LbStore *store, uint32_t id);
/* These two are the caller's. */
json_t *lb_store_json(LbStore *store, uint32_t id);
char *lb_store_blob(LbStore *store, uint32_t id);

/* The rest is private to store/. */

/* Each stores the value if it is new, and returns its id. */
uint32_t lb_intern_text(LbStore *store, const char *body);
uint32_t lb_intern_json(LbStore *store, const json_t *value);
uint32_t lb_intern_blob(LbStore *store, const LbLog *log);
void lb_texts_forget(LbStore *store);
