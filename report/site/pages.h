/* Private to report/site: the answers that pages show, and each page's view for its template. */
#pragma once

#include "audit/ledger/events.h"
#include "audit/rules/audit.h"
#include "report/answers/diff.h"
#include "report/answers/findings.h"
#include "report/answers/ready.h"
#include "report/site/site.h"

enum { LB_TREND_BUILDS = 90, LB_HISTORY_BUILDS = 30 };

typedef struct {
    const LbSiteOptions *options;
    LbHistory *history;
    LbLedgers *ledgers;
    LbWindow *window;
    GPtrArray *features;
    LbSurvey *survey;
    const LbAuditAnswer *audit;
    json_t *diff, *ready;
    json_t *lanes; /* from lb_lane_views */
    char *headline;
} LbSite;

json_t *lb_overview_view(const LbSite *site);
json_t *lb_changes_view(const LbSite *site);
json_t *lb_coverage_view(const LbSite *site);
json_t *lb_lanes_view(const LbSite *site);
json_t *lb_trends_view(const LbSite *site);
json_t *lb_readiness_view(const LbSite *site);

char *lb_headline(const LbSite *site);
json_t *lb_lane_views(const LbSite *site);
json_t *lb_verdict_view(const LbSite *site);
json_t *lb_finding_view(const LbSite *site, const LbFinding *finding);
json_t *lb_cause_view(const LbSite *site, const json_t *cause);
json_t *lb_change_group_view(const LbSite *site, const LbChangeKind *kind, size_t most);
/* `metrics` is comma-separated. `lane` is NULL for the fleet, or "*" for a line for each lane. */
json_t *lb_site_chart(const LbSite *site, const char *metrics, const char *lane);

/* Sets `key` to the first `most` of `items`, and `key`_more to how many are left. */
void lb_view_set_capped(json_t *view, const char *key, const json_t *items, size_t most);

/* Sets `key` to an empty list, and `key`_more to how many of `count` items will not fit in it.
 * Returns how many will. */
size_t lb_view_cut(json_t *view, const char *key, size_t count, size_t most);

/* Walks the items of a GPtrArray that fit. */
#define LB_EACH_SHOWN(Type, item, array, view, key, most)                                          \
    for (size_t item##_shown = lb_view_cut(view, key, (array)->len, most), item##_count = 0;       \
         item##_count < item##_shown; item##_count++)                                              \
        for (Type *item = (array)->pdata[item##_count]; item; item = NULL)

/* A link within the site. `key` may be NULL. */
char *lb_page_href(const LbSite *site, const char *page, const char *key, const char *value);
void lb_view_set_href(const LbSite *site, json_t *view, const char *page, const char *key,
                      const char *value);
/* `url` if it is http or https, else NULL. */
const char *lb_web_url(const char *url);
/* The config's [links] pattern under `key`, for that repository or suite, with each {name} of the
 * NULL-terminated name and value pairs filled in. NULL if there is none. */
char *lb_configured_url(const LbSite *site, const char *key, const char *owner,
                        const char *const *pairs);
/* `file` is within the test's tree; NULL is the test itself. */
char *lb_source_url(const LbSite *site, uint32_t test, const char *file, int64_t line);

/* Scripts that carry the matrix's and the tests' data. Each is a GString. */
GPtrArray *lb_test_scripts(const LbSite *site, size_t *tests_per_script);
GString *lb_matrix_script(const LbSite *site, const json_t *test_script_paths,
                          size_t tests_per_script);
/* How a cell is written in those scripts. */
enum {
    LB_CODE_NO_RUN = '!',
    LB_CODE_FIRST = '#',
    LB_CODE_HOLLOW = LB_STATUS_END,
    LB_CODE_CHANGED = 2 * LB_STATUS_END,
    LB_CODE_FLAKY = 4 * LB_STATUS_END
};

static inline char lb_cell_code(LbCell cell)
{
    return (char)(LB_CODE_FIRST + lb_cell_status(cell) +
                  (lb_cell_hollow(cell) ? LB_CODE_HOLLOW : 0));
}

/* For each test id, its code in each of the last `builds` builds on that lane. */
char *lb_history_codes(const LbLedger *ledger, size_t builds);

GString *lb_summary_markdown(const LbSite *site);
bool lb_write_badge(const LbSite *site, GString *out, GError **error);

static inline bool lb_site_shows_lane(const LbSite *site, const LbLane *lane)
{
    return lane->overdue || lb_window_column(site->window, lane->name);
}

static inline size_t lb_first_history_build(const LbHistory *history)
{
    size_t first = MAX(history->build->position + 1, LB_HISTORY_BUILDS) - LB_HISTORY_BUILDS;
    while (((LbBuild *)history->builds->pdata[first])->pruned)
        first++;
    return first;
}
