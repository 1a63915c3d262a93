/* For each feature: who has it, who needs it, and whether it was exercised. */
#pragma once

#include "audit/features/exercise.h"

typedef enum { LB_FEATURE_UNKNOWN, LB_FEATURE_NEVER, LB_FEATURE_EXERCISED } LbFeatureState;

typedef struct {
    char *name;
    const char *capability; /* that it spells, or NULL */
    bool echo;              /* another spelling speaks for it in findings and lists */
    GArray *needs;          /* LbNeed, by test name */
    bool required;
    LbFeatureState state;
    bool only_failing, only_guards;
    bool needs_known; /* the inputs reveal the tests that need it */
    /* By column. */
    LbTruth *has;
    int64_t *exercised;
} LbFeature;

/* Whether the length of `needs` says anything. */
static inline bool lb_feature_has_count(const LbFeature *feature)
{
    return feature->needs->len || feature->needs_known;
}

/* A test needs it, or the config requires it. */
static inline bool lb_feature_is_wanted(const LbFeature *feature)
{
    return feature->needs->len || feature->required;
}

/* By name. */
GPtrArray *lb_features(LbWindow *window);

/* Whether a guard's feature is one that the lane's lists could have named at all. */
bool lb_column_knows_family(const LbColumn *column, const char *feature);

bool lb_only_guards_need(const LbFeature *feature);

/* What messages call it: its capability, else its name without the aspect prefix. */
const char *lb_feature_short_name(const LbConfig *config, const char *feature);
const char *lb_feature_state_name(LbFeatureState state);
/* Why its state is less than it seems, or NULL. */
const char *lb_feature_caveat(const LbFeature *feature);
