/* What an XML format gives to the table in xml.c, and how it reads an element. */
#pragma once

#include "ingest/results/reading.h"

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
    const char *root;  /* a glob for the root element's name */
    size_t state_size; /* zero-filled, and passed to each function */
    void (*start)(LbReading *reading, void *state, const LbElement *element);
    void (*text)(void *state, const char *text, size_t length);
    void (*end)(LbReading *reading, void *state, const char *name);
    /* Always called, to free the state's parts. `error` is NULL if parsing failed already. */
    bool (*finish)(LbReading *reading, void *state, GError **error);
    /* If given, a file that is cut short keeps its results, and this comes before `finish`. */
    void (*cut)(LbReading *reading, void *state);
} LbXmlDialect;
