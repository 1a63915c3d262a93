/* Charts for chart.html, whose points lead to their builds. NULL if there is nothing to draw. */
#pragma once

#include "audit/answers/trend.h"
#include "report/site/content.h"

/* How many tests began to fail, stopped running or began running in each build. */
json_t *lb_news_chart(const LbSite *site);
/* `metrics` is comma-separated. `lane` is NULL for the fleet, or "*" for a line for each lane. */
json_t *lb_site_chart(const LbSite *site, const char *metrics, const char *lane);
