/* Each page's view for its template. One file defines each; site.c lists them. */
#pragma once

#include "report/site/content.h"

json_t *lb_overview_view(const LbSite *site);
json_t *lb_changes_view(const LbSite *site);
json_t *lb_coverage_view(const LbSite *site);
json_t *lb_disables_view(const LbSite *site);
json_t *lb_builds_view(const LbSite *site);
json_t *lb_lanes_view(const LbSite *site);
json_t *lb_trends_view(const LbSite *site);
json_t *lb_readiness_view(const LbSite *site);
