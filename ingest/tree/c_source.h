/* Just enough of the shape of C and C++ to tell which parts of a header a test uses. */
#pragma once

#include "core/base/base.h"

/* A macro, or a definition outside any function or class. */
typedef struct {
    const char *name;  /* NULL if it takes effect without being named, as main does */
    const char *macro; /* without which the preprocessor drops it, or NULL */
    int start, end;    /* offsets in the code */
    GPtrArray *words;  /* those that it uses */
} LbDefinition;

typedef struct {
    char *code;             /* the text, with its comments blanked */
    GPtrArray *definitions; /* in order; together they cover the code */
    GPtrArray *branches;    /* of `if constexpr`, each named after its type or enumerator */
    GHashTable *by_name;    /* arrays of both */
    GStringChunk *words;
} LbCSource;

LbCSource *lb_c_source_new(const char *text);
void lb_c_source_free(LbCSource *source);

/* NULL if the offset is past the code's end. */
const LbDefinition *lb_c_definition_at(const LbCSource *source, int offset);
