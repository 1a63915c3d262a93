/* A condition that a tree puts on a test. */
#pragma once

#include "core/base/base.h"

/* The keywords of the two kinds that have none in a test's own text. */
#define LB_FOLDER_GATE "lit.local.cfg"
#define LB_RUN_CONDITION "%if"

/* Those up to LB_DIRECTIVE_DRIVER can keep a test from running. */
typedef enum {
    LB_DIRECTIVE_REQUIRES,
    LB_DIRECTIVE_UNSUPPORTED,
    LB_DIRECTIVE_FOLDER_GATE, /* config.unsupported in a lit config */
    LB_DIRECTIVE_DRIVER,      /* a minimum version, not an expression */
    LB_DIRECTIVE_XFAIL,
    LB_DIRECTIVE_RUN_CONDITION, /* an %if inside a RUN line */
} LbDirectiveKind;

typedef struct {
    LbDirectiveKind kind;
    int line;
    char *keyword; /* as written, without its colon */
    char *expression;
    char *file;             /* the lit config that it is inherited from, or NULL */
    char *reason, *tracker; /* from a comment beside it, or NULL */
    int64_t since;          /* when its condition entered the file, or 0 if that is not known */
    bool uncertain;         /* it stands under a condition that we cannot read */
    bool bad_tracker;       /* its -TRACKER line holds no address or id */
    bool intended;          /* its comment says that it is there to stay */
} LbDirective;

/* The kind follows from the keyword; any that is not lit's own is a driver minimum. */
LbDirective *lb_directive_new(const char *keyword, const char *expression, int line);
LbDirective *lb_directive_copy(const LbDirective *directive);
void lb_directive_free(LbDirective *directive);
