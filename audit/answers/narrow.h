/* Rewrites a disable so that it lets a test run on some devices, and still holds on the others. */
#pragma once

#include "audit/answers/disable_sites.h"

typedef struct {
    const LbSite *site;
    LbTruth holds; /* the disable, there */
    bool proved;   /* it may go there; else it has to stay as it is */
} LbProof;

/* `proofs` holds LbProof. Returns the new expression, which is empty if nothing remains; or NULL if
 * no change is safe. */
char *lb_narrow(const LbClause *clause, const GPtrArray *proofs, const LbConfig *config);
/* The same for a trial, in which it goes everywhere. */
char *lb_lift_wholly(const LbClause *clause, const LbConfig *config);
