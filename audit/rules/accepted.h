/* The config's [accepted] sections. A waiver is for a while; these close a loss for good. */
#pragma once

#include "audit/fleet/history.h"

typedef struct {
    char *name, *reason;
    char **tests, **lanes;
    int64_t date;
    /* Not while its date is still to come: it would excuse losses in advance. */
    bool in_force;
    int64_t closed; /* for the caller to count with */
} LbAcceptance;

GPtrArray *lb_acceptances_new(const LbConfig *config, int64_t build_date);
/* The one that closes a loss that opened at `since`, or NULL. */
LbAcceptance *lb_acceptance_for(const GPtrArray *acceptances, const LbHistory *history,
                                uint32_t test, const char *lane, int64_t since);
