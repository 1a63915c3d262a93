/* Views of the things that several pages show. */
#pragma once

#include "report/document.h"
#include "report/site/content.h"

/* The class that gives a tone its colour. */
const char *lb_tone_class(LbTone tone);

json_t *lb_finding_view(const LbSite *site, const LbFinding *finding);
json_t *lb_cause_view(const LbSite *site, const LbCause *cause);
/* NULL if no change has that fate. */
json_t *lb_change_group_view(const LbSite *site, const LbDiff *diff, LbFate fate, size_t most);
json_t *lb_comparison_view(const LbSite *site, const LbLaneDiff *lane);
/* Sets `href`; to null for a test that no lane lists any more, since it has no page. */
void lb_view_link_test(const LbSite *site, json_t *view, const char *test);
/* Sets `tests` to links to the first `most`, as test-list.html shows them. */
void lb_view_set_tests(const LbSite *site, json_t *view, const LbStrings *tests, size_t most);
json_t *lb_news_chart(const LbSite *site);
/* `metrics` is comma-separated. `lane` is NULL for the fleet, or "*" for a line for each lane. */
json_t *lb_site_chart(const LbSite *site, const char *metrics, const char *lane);

/* Sets `key` to an empty list, and `key`_more to how many of `count` items will not fit in it.
 * Returns how many will. */
size_t lb_view_cut(json_t *view, const char *key, size_t count, size_t most);

/* Walks the items of a GPtrArray that fit. */
#define LB_EACH_SHOWN(Type, item, array, view, key, most)                                          \
    for (size_t item##_shown = lb_view_cut(view, key, (array)->len, most), item##_count = 0;       \
         item##_count < item##_shown; item##_count++)                                              \
        for (Type *item = (array)->pdata[item##_count]; item; item = NULL)
