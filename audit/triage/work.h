/* What the parts of a triage work with, and where they report. */
#pragma once

#include "audit/rules/waivers.h"
#include "audit/triage/answer.h"

typedef struct {
    LbTriage *triage;
    const LbWindow *window; /* of the change */
    const LbHistory *change, *base;
    const LbRecent *recent;
    GPtrArray *issues;
    LbWaivers *waivers;
    GArray *gone; /* the base's ids of deleted tests, once for each lane */
} LbTriageWork;

static inline const char *lb_triage_keep(const LbTriageWork *work, const char *text)
{
    return lb_keep(work->triage->strings, text);
}
