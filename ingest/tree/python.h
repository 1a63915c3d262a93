/* Just enough of Python's shape to read a lit config's plain statements. Nothing is run. */
#pragma once

#include "core/base/base.h"

typedef struct {
    char *text;    /* on one line, without comments */
    char *comment; /* just above it or its `if`, or beside it */
    int line;
    /* When it runs: a lit expression, "" for always, or NULL if that cannot be told. */
    char *condition;
} LbStatement;

GPtrArray *lb_python_statements(const char *source);

/* A test of config.available_features as a lit expression, or NULL if it is anything else. */
char *lb_python_condition(const char *text);

/* The contents of the string literals. `only` is set to whether there is nothing else but brackets
 * and commas. */
GPtrArray *lb_python_strings(const char *text, bool *only);
