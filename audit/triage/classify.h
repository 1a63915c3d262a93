/* Whether a change's failure is its own. Nothing is excused by a cause that the base has not shown,
 * unless the config names it. */
#pragma once

#include "audit/ledger/recent.h"

/* The most pressing first. */
typedef enum {
    LB_CLASS_NEW,
    LB_CLASS_UNKNOWN,
    LB_CLASS_INHERITED,
    LB_CLASS_FLAKY,
    LB_CLASS_KNOWN_ISSUE,
    LB_CLASSES
} LbClass;

typedef struct {
    const LbHistory *base;
    const LbRecent *recent;
    const LbLedger *ledger;        /* of the failure's lane; NULL if the base never ran that */
    uint32_t test;                 /* the base's id */
    const char *output;            /* or NULL */
    const char *cause, *signature; /* the first is NULL if it left no line */
    const char *issue;             /* the label of one that matches, or NULL */
} LbSuspicion;

/* Sets `*evidence`, in words. */
LbClass lb_classify(const LbSuspicion *failure, char **evidence);
