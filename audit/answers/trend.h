/* A measure over time. */
#pragma once

#include "audit/answers/marks.h"
#include "audit/answers/metric.h"

/* What a chart shows unless it is told otherwise. */
#define LB_USUAL_METRICS "executed,failed,unsupported"

typedef struct {
    char *label;
    GArray *points;
} LbSeries;

typedef struct {
    char *title;
    const char *unit; /* "", "%", " s" or " min" */
    int64_t until;    /* the date of the build being read */
    GPtrArray *series;
    GPtrArray *marks; /* changes of device or driver */
} LbTrend;

/* `metrics` are names, or "feature:NAME". `lane_names` NULL is the fleet's total; "*" is every
 * lane. `last` is how many builds to go back. */
LbTrend *lb_trend_new(LbSurvey *survey, const char *const *metrics, const char *const *lane_names,
                      size_t last, GError **error);
/* With no title, unit or series yet. */
LbTrend *lb_trend_empty(const LbHistory *history);
/* Takes `label`, and returns the series' points. */
GArray *lb_trend_add_series(LbTrend *trend, char *label);
bool lb_trend_has_doubts(const LbTrend *trend);
void lb_trend_free(LbTrend *trend);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbTrend, lb_trend_free)
