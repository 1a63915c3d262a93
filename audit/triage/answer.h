/* What a change broke, set against its base. */
#pragma once

#include "audit/triage/classify.h"

typedef enum { LB_TRIAGE_BLOCKED, LB_TRIAGE_UNKNOWN, LB_TRIAGE_CLEAR } LbTriageVerdict;

typedef struct {
    const char *test, *lane;
    LbStatus status;
    LbClass class;
    const char *cause, *signature; /* the first is NULL if it left no line */
    const char *evidence;
    const char *issue, *follows; /* or NULL; the second is the test whose hang it came after */
    bool leads;                  /* others follow its hang */
    LbStrings *owners;
} LbTriaged;

typedef struct {
    const char *test, *lane, *evidence;
} LbTriageChange;

typedef struct {
    const char *base_branch, *base_build;
    const char *older_base; /* a build from before some of the gone tests came, or NULL */
    bool has_deletions;     /* among the losses */
    LbTriageVerdict verdict;
    LbStrings *lanes;
    int64_t executed, lanes_not_run;
    GPtrArray *failures; /* LbTriaged: by class, a hang first, then by cause */
    /* LbTriageChange. The last two decide nothing. */
    GPtrArray *lost, *new_xfails, *gained;
    LbStrings *left_out; /* tests that some run seems to have filtered out */
    LbStrings *incomplete, *notes;
    GStringChunk *strings;
} LbTriage;
