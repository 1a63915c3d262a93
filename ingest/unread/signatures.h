/* The result formats that litboard knows by sight and does not read: one row for each. When a
 * format gains a reader, its row goes, unless it can also turn up inside a job's log. */
#pragma once

#include "core/base/base.h"

/* A format of lines. Patterns are tried at a line's start, and any may be NULL. In `test` and
 * `failure`, group 1 is a test's name, and group 2 a number of tests. */
typedef struct {
    const char *format;
    const char *mark;    /* a line that proves the format */
    int enough;          /* or this many tests do; 0 if none would */
    const char *test;    /* any outcome, or a test's start */
    const char *failure; /* tried first */
    const char *end;     /* if given, `mark` starts a run, and a run without this was cut */
    /* It runs whole programs: their output is not its own, and their reports have other names. */
    bool wraps;
} LbLineSignature;

/* Ends with a row without a format, which is for lines that merely look like results. */
extern const LbLineSignature lb_line_signatures[];
extern const size_t lb_line_signature_count;

/* The format of a document that starts with `head`, or NULL. */
const char *lb_document_format(const char *head);
