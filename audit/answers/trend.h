/* A measure over time. */
#pragma once

#include "audit/features/survey.h"

/* What a chart shows unless it is told otherwise. */
#define LB_USUAL_METRICS "executed,failed,unsupported"

typedef struct {
    const LbBuild *build;
    double value;
    bool doubtful;       /* a run was broken or partial */
    bool short_of_lanes; /* the total lacks a lane that runs in every build */
} LbPoint;

typedef struct {
    char *label;
    GArray *points;
} LbSeries;

typedef struct {
    int64_t date;
    char *text;
} LbMark;

typedef struct {
    char *title;
    const char *unit; /* "", "%", " s" or " min" */
    int64_t until;    /* the date of the build being read */
    GPtrArray *series;
    GPtrArray *marks; /* changes of device or driver */
} LbTrend;

/* `metrics` are names, or "feature:NAME". `lane_names` NULL is the fleet's total; "*" is every
 * lane. `last` is how many builds to go back.  */
LbTrend *lb_trend_new(LbSurvey *survey, const char *const *metrics, const char *const *lane_names,
                      size_t last, GError **error);
/* With no title, unit or series yet. */
LbTrend *lb_trend_empty(const LbHistory *history);
/* Takes `label`, and returns the series' points. */
GArray *lb_trend_add_series(LbTrend *trend, char *label);
bool lb_trend_has_doubts(const LbTrend *trend);
void lb_trend_free(LbTrend *trend);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbTrend, lb_trend_free)
