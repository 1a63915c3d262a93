/* The XML formats: one streaming parser, and a dialect chosen by the root element. */
#pragma once

#include "ingest/results/reading.h"

/* Leaves the format unknown, without an error, when the root is not one that we read. */
bool lb_read_xml(LbReading *reading, LbStream *text, GError **error);

typedef struct {
    const char *name;
    int attribute_count;
    const unsigned char **attributes;
} LbElement;

bool lb_element_has(const LbElement *element, const char *attribute);
/* Compares without regard to case. */
bool lb_element_says(const LbElement *element, const char *attribute, const char *value);
/* NULL if it is absent. */
char *lb_element_get(const LbElement *element, const char *attribute);

typedef struct {
    const char *root;
    size_t state_size; /* zero-filled, and passed to each function */
    void (*start)(LbReading *reading, void *state, const LbElement *element);
    void (*text)(void *state, const char *text, size_t length);
    void (*end)(LbReading *reading, void *state, const char *name);
    /* Always called, to free the state's parts. `error` is NULL if parsing failed already. */
    bool (*finish)(LbReading *reading, void *state, GError **error);
} LbXmlDialect;

extern const LbXmlDialect lb_junit_dialect, lb_ctest_dialect;

/* CTest files a test that could not start among the skipped ones. */
bool lb_ctest_could_not_start(const char *completion);
