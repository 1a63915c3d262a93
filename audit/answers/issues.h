/* The config's [issue] sections, which explain failures without excusing them from a release. */
#pragma once

#include "audit/fleet/window.h"
#include "audit/ledger/ledger.h"

typedef struct {
    char *name;
    char *tracker; /* or NULL */
    char **tests, **lanes;
    GRegex *pattern;  /* or NULL */
    int64_t failures; /* for the caller to count with */
    bool stale;
} LbIssue;

GPtrArray *lb_issues_new(const LbConfig *config);
/* The first that matches the column's failure of the test, or NULL. */
LbIssue *lb_issue_for(const GPtrArray *issues, const LbWindow *window, const LbColumn *column,
                      uint32_t test);
/* "NAME (tracker)". */
char *lb_issue_label(const LbIssue *issue);

/* Once failures are counted. An issue with none is not stale while it may cover a standing failure
 * that the window does not show: on an absent lane, past a cut, or another owner's. */
void lb_issues_find_stale(const GPtrArray *issues, const LbWindow *window, LbLedgers *ledgers);
