#include "report/site/parts.h"

#include "audit/ready/tally.h"
#include "report/answers/causes.h"
#include "report/answers/diff.h"
#include "report/chart/chart.h"
#include "report/site/links.h"

enum { MOST_LINES = 25, MOST_TESTS = 50 };

const char *lb_tone_class(LbTone tone)
{
    static const char *const classes[LB_STRONG + 1] = {
        [LB_GOOD] = "good", [LB_BAD] = "bad", [LB_CAUTION] = "caution"};
    return classes[tone] ? classes[tone] : "neutral";
}

static json_t *place_view(const LbSite *site, const void *item)
{
    const LbPlace *location = item;
    uint32_t test = lb_store_test_id(site->history->store, location->test);
    g_autofree char *url = lb_source_url(site, test, location->shared_file, location->line);
    const char *tracker = location->tracker;
    json_t *place = json_pack("{s:s, s:s?, s:s?, s:s?}", "text", location->text, "url", url,
                              "tracker", tracker, "tracker_url", lb_web_url(tracker));
    lb_json_set_printf(place, "where", "%s:%d", location->file, (int)location->line);
    return place;
}

static void add_place_cells(GString *cells, const void *item)
{
    const LbPlace *place = item;
    g_autofree char *where = g_strdup_printf("%s:%d", place->file, (int)place->line);
    lb_list_cell(cells, place->test);
    lb_list_cell(cells, where);
    lb_list_cell(cells, place->text);
}

static const LbListForm place_list = {"places", "place", "Test,Place,Line", add_place_cells,
                                      place_view};
static const LbListForm remark_list = {"remarks", "line", "Evidence", lb_list_text_cell,
                                       lb_list_text_view};

static json_t *test_view(const LbSite *site, const void *test)
{
    json_t *view = json_pack("{s:s}", "test", test);
    lb_view_take_href(view, "href", lb_test_href(site, test));
    return view;
}

const LbListForm lb_test_list = {"tests", "test", "Test", lb_list_text_cell, test_view};

static json_t *finding_view(const LbSite *site, const void *item)
{
    const LbFinding *finding = item;
    g_autofree char *waivers = lb_strings_join(finding->waivers, ", ", 0);
    json_t *view =
        json_pack("{s:s, s:s, s:s, s:s, s:b, s:s, s:b, s:I}", "rule", finding->rule, "severity",
                  lb_severity_name(finding->severity), "message", finding->message, "fix",
                  finding->fix, "waived", finding->waived, "waivers", waivers, "new",
                  finding->is_new && site->history->build->position, "test_count",
                  (json_int_t)finding->tests->len);
    g_autofree char *owners = lb_strings_join(finding->owners, ", ", MOST_LINES);
    lb_json_set_text(view, "owners", owners);
    lb_view_set_list(site, view, &place_list, finding->message, finding->places, MOST_LINES);
    lb_view_set_list(site, view, &remark_list, finding->message, finding->remarks, MOST_LINES);
    lb_view_set_list(site, view, &lb_test_list, finding->message, finding->tests, MOST_TESTS);
    return view;
}

static void add_finding_cells(GString *cells, const void *item)
{
    const LbFinding *finding = item;
    lb_list_cell(cells, finding->message);
    lb_list_cell(cells, finding->waived ? "waived" : lb_severity_name(finding->severity));
    lb_list_cell(cells, finding->rule);
}

const LbListForm lb_finding_list = {"findings", "finding", "Finding,Severity,Rule",
                                    add_finding_cells, finding_view};

static json_t *failure_view(const LbSite *site, const void *item)
{
    const LbFailure *failure = item;
    json_t *row = lb_failure_json(failure);
    g_autofree char *remarks = lb_failure_remarks(failure);
    lb_json_set_flag(row, "is_new", failure->is_new == LB_TRUE);
    lb_json_set_text(row, "remarks", *remarks ? remarks : NULL);
    lb_json_set_text(row, "waiver", lb_failure_waiver(site->waivers, failure->test, failure->lane));
    lb_view_take_href(row, "first_bad_href", lb_build_href(site, failure->first_bad));
    lb_view_set_href(site, row, "test", "name", failure->test);
    return row;
}

static void add_failure_cells(GString *cells, const void *item)
{
    const LbFailure *failure = item;
    lb_list_cell(cells, failure->test);
    lb_list_cell(cells, failure->lane);
    lb_list_cell(cells, lb_status_name(failure->status));
    lb_list_cell(cells, failure->first_bad);
}

static const LbListForm failure_list = {"failures", "failure", "Test,Lane,Status,First bad",
                                        add_failure_cells, failure_view};

static json_t *cause_view(const LbSite *site, const void *item)
{
    const LbCause *cause = item;
    json_t *view =
        json_pack("{s:s, s:s, s:b, s:s}", "example", cause->example, "scope", cause->scope, "new",
                  cause->is_new, "size", lb_count(cause->tests->len, "test").text);
    int64_t new_failures = 0;
    LB_EACH (const LbFailure, failure, cause->failures)
        new_failures += failure->is_new == LB_TRUE;
    bool partly_new = new_failures && new_failures < cause->failures->len;
    lb_json_set_int(view, "partly_new", partly_new ? new_failures : 0);
    lb_json_set_text(view, "label", lb_cause_label(cause));
    lb_json_set_text(view, "failure_words", lb_count(cause->failures->len, "failure").text);
    lb_view_set_list(site, view, &failure_list, cause->example, cause->failures, MOST_LINES);
    return view;
}

static void add_cause_cells(GString *cells, const void *item)
{
    const LbCause *cause = item;
    LB_EACH (const LbFailure, failure, cause->failures) {
        add_failure_cells(cells, failure);
        lb_list_cell(cells, cause->example);
    }
}

const LbListForm lb_cause_list = {"causes", "failure", "Test,Lane,Status,First bad,Cause",
                                  add_cause_cells, cause_view};

static json_t *change_view(const LbSite *site, const void *item)
{
    const LbSharedChange *shared = item;
    const LbChange *change = shared->change;
    g_autofree char *lanes = lb_strings_join(shared->lanes, ", ", 4);
    g_autofree char *to = lb_change_to_words(change);
    json_t *view =
        json_pack("{s:s, s:s?, s:s, s:s, s:s}", "test", change->test, "old_name", change->old_name,
                  "from", lb_change_from_words(change), "to", to, "lanes", lanes);
    lb_view_take_href(view, "href", lb_test_href(site, change->test));
    return view;
}

static void add_change_cells(GString *cells, const void *item)
{
    const LbSharedChange *shared = item;
    const LbChange *change = shared->change;
    g_autofree char *lanes = lb_strings_join(shared->lanes, ", ", 0);
    g_autofree char *to = lb_change_to_words(change);
    g_autofree char *words =
        g_strconcat(lb_change_from_words(change), " → ", to, change->old_name ? "; was " : NULL,
                    change->old_name, NULL);
    lb_list_cell(cells, change->test);
    lb_list_cell(cells, words);
    lb_list_cell(cells, lanes);
}

const LbListForm lb_change_list = {"changes", "change", "Test,Change,Lanes", add_change_cells,
                                   change_view};

static void *kind_of(const LbSharedChange *shared)
{
    return GUINT_TO_POINTER(shared->change->to.bits * LB_STATUS_END +
                            lb_cell_status(shared->change->from));
}

static guint count_alike(GHashTable *kinds, const LbSharedChange *shared)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(kinds, kind_of(shared)));
}

/* Failures first, and then the rarer kinds of change, which a flood of another would cut off. */
static int compare_changes(const void *a, const void *b, void *kinds)
{
    const LbSharedChange *left = *(LbSharedChange *const *)a, *right = *(LbSharedChange *const *)b;
    int order = LB_ORDER(lb_cell_failed(right->change->to), lb_cell_failed(left->change->to));
    return order ? order : LB_ORDER(count_alike(kinds, left), count_alike(kinds, right));
}

json_t *lb_change_group_view(const LbSite *site, const LbDiff *diff, LbFate fate, size_t most)
{
    g_autoptr(GPtrArray) changes = lb_diff_shared_changes(diff, fate, NULL);
    if (!changes->len)
        return NULL;
    g_autoptr(GHashTable) tests = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) kinds = g_hash_table_new(NULL, NULL);
    bool any_fails = false;
    LB_EACH (const LbSharedChange, shared, changes) {
        g_hash_table_add(tests, (void *)shared->change->test);
        g_hash_table_insert(kinds, kind_of(shared),
                            GUINT_TO_POINTER(count_alike(kinds, shared) + 1));
        any_fails |= lb_cell_failed(shared->change->to);
    }
    g_ptr_array_sort_with_data(changes, compare_changes, kinds);
    json_t *view =
        json_pack("{s:s, s:s, s:s, s:b}", "kind", lb_fate_name(fate), "title", lb_fate_title(fate),
                  "count", lb_count(g_hash_table_size(tests), "test").text, "pressing",
                  fate <= LB_REMOVED || any_fails);
    g_autofree char *title = g_strdup_printf("%s: %s", diff->build, lb_fate_title(fate));
    lb_view_set_list(site, view, &lb_change_list, title, changes, most);
    return view;
}

json_t *lb_comparison_view(const LbSite *site, const LbLaneDiff *lane)
{
    g_autofree char *machine = lb_machine_change_text(lane->environment);
    json_t *view =
        json_pack("{s:s, s:s, s:s, s:s?, s:[]}", "lane", lane->name, "against", lane->against,
                  "environment", machine, "broken", lane->fault, "ranges");
    LB_EACH (const LbRange, range, lane->environment->ranges) {
        g_autofree char *text = lb_range_text(range);
        g_autofree char *url =
            lb_compare_url(site->history->config, range->repository, range->from, range->to);
        if (text)
            json_array_append_new(lb_json_list(view, "ranges"),
                                  json_pack("{s:s, s:s?}", "text", text, "url", url));
    }
    return view;
}

static json_t *linked_chart(const LbSite *site, const LbTrend *trend)
{
    json_t *view = lb_chart_view(trend);
    LB_EACH_JSON (row, lb_json_list(view, "rows"))
        lb_view_take_href(row, "href", lb_build_href(site, lb_json_text(row, "build")));
    return view;
}

json_t *lb_news_chart(const LbSite *site)
{
    g_autoptr(LbTrend) trend = lb_news_trend(site->history, site->nights);
    return site->history->build->position ? linked_chart(site, trend) : NULL;
}

json_t *lb_site_chart(const LbSite *site, const char *metrics, const char *lane)
{
    g_auto(GStrv) names = lb_text_split(metrics, ",");
    g_autoptr(LbTrend) trend =
        lb_trend_new(site->survey, (const char *const *)names,
                     lane ? (const char *const[]){lane, NULL} : NULL, LB_TREND_BUILDS, NULL);
    return trend ? linked_chart(site, trend) : NULL;
}
