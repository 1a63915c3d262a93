/* The ways in which one kind of answer is written. An answer is a struct that owns all it holds,
 * except that it may borrow the store's strings. */
#pragma once

#include "report/table.h"

typedef struct {
    json_t *(*json)(const void *answer);
    /* Text and Markdown. */
    void (*layout)(LbDocument *document, const void *answer);
    /* CSV: one table of the JSON's values, under the same keys. NULL if the layout writes it. */
    void (*sheet)(LbDocument *document, json_t *json);
    /* GitHub's workflow commands, or NULL. */
    void (*annotations)(LbDocument *document, const void *answer);
    void (*free)(void *answer);
    /* If set, `json` leaves its "tests" empty, and this gives them one by one, then NULL. */
    json_t *(*test_json)(const void *answer, size_t index);
} LbForm;
