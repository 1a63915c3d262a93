/* The release verdict for one build, from its own runs. */
#pragma once

#include "audit/ready/passed_over.h"
#include "audit/ready/roster.h"

/* The worst first. */
typedef enum { LB_NOT_READY, LB_INSUFFICIENT_EVIDENCE, LB_READY } LbVerdict;

typedef struct {
    char *branch, *build;
    char *against; /* or NULL */
    int64_t date;
    LbVerdict verdict;
    GPtrArray *gates;
    GPtrArray *waivers;  /* LbWaiverSummary */
    LbStrings *warnings; /* that this may not be the build meant; the caller sets them */
    GPtrArray *accepted; /* LbAcceptance: those that closed something that would count */
    GPtrArray *roster;   /* LbAttendance */
    LbPassedOver passed_over;
} LbReadyAnswer;

/* `survey` is of the build's own runs. `now` is for the max-age gate alone. */
LbReadyAnswer *lb_ready(LbSurvey *survey, const LbEvents *events, LbWaivers *waivers, int64_t now);
void lb_ready_answer_free(LbReadyAnswer *answer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbReadyAnswer, lb_ready_answer_free)
