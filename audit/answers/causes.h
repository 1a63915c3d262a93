/* Failures grouped by what they printed. */
#pragma once

#include "audit/ledger/events.h"

typedef struct {
    char *test, *lane;
    LbStatus status;
    LbTruth is_new;              /* unknown on a lane's first run */
    char *last_good, *first_bad; /* builds, or NULL */
    LbStrings *owners;
} LbFailure;

typedef struct {
    char *signature, *example;
    bool has_words; /* false if its failures printed nothing telling */
    bool is_new;    /* any of its failures is */
    char *scope;    /* the backends that it is found on, in words */
    LbStrings *tests, *lanes;
    GPtrArray *failures;
} LbCause;

/* The new and the large first. */
GPtrArray *lb_causes(LbWindow *window, LbLedgers *ledgers, const LbEvents *events);
