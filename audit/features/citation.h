/* A clause as an answer quotes it: with its place and its age, and owning its text. */
#pragma once

#include "audit/features/clauses.h"

typedef struct {
    char *directive, *expression;
    char *file; /* as the user would write it; NULL if only a skip reason shows the clause */
    int line;
    char *reason, *tracker; /* or NULL */
    int64_t age_days;       /* negative if it is not known */
} LbCitation;

LbCitation *lb_cite(const LbHistory *history, uint32_t test, const LbClause *clause);
void lb_citation_free(LbCitation *citation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbCitation, lb_citation_free)
