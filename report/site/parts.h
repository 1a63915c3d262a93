/* Views of the things that several pages show. */
#pragma once

#include "report/document.h"
#include "report/site/lists.h"

/* The class that gives a tone its colour. */
const char *lb_tone_class(LbTone tone);

/* Of tests' names, as test-list.html shows them; of LbFinding; of LbCause; of LbSharedChange. */
extern const LbListForm lb_test_list, lb_finding_list, lb_cause_list, lb_change_list;

/* NULL if no change has that fate. */
json_t *lb_change_group_view(const LbSite *site, const LbDiff *diff, LbFate fate, size_t most);
json_t *lb_comparison_view(const LbSite *site, const LbLaneDiff *lane);
json_t *lb_news_chart(const LbSite *site);
/* `metrics` is comma-separated. `lane` is NULL for the fleet, or "*" for a line for each lane. */
json_t *lb_site_chart(const LbSite *site, const char *metrics, const char *lane);
