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

size_t lb_view_cut(json_t *view, const char *key, size_t count, size_t most)
{
    g_autofree char *more = g_strconcat(key, "_more", NULL);
    json_object_set_new(view, key, json_array());
    lb_json_set_int(view, more, (int64_t)(count - MIN(count, most)));
    return MIN(count, most);
}

static void add_place(const LbSite *site, json_t *places, const LbPlace *location)
{
    uint32_t test = lb_store_test_id(site->history->store, location->test);
    g_autofree char *url = lb_source_url(site, test, location->shared_file, location->line);
    const char *tracker = location->tracker;
    json_t *place = json_pack("{s:s, s:s?, s:s?, s:s?}", "text", location->text, "url", url,
                              "tracker", tracker, "tracker_url", lb_web_url(tracker));
    lb_json_set_printf(place, "where", "%s:%d", location->file, (int)location->line);
    json_array_append_new(places, place);
}

void lb_view_link_test(const LbSite *site, json_t *view, const char *test)
{
    json_object_set_new(view, "href", json_null());
    if (lb_window_lists(site->window, lb_store_test_id(site->history->store, test)))
        lb_view_set_href(site, view, "test", "name", test);
}

void lb_view_set_tests(const LbSite *site, json_t *view, const LbStrings *tests, size_t most)
{
    LB_EACH_SHOWN (const char, test, tests, view, "tests", most) {
        json_t *link = json_pack("{s:s}", "test", test);
        lb_view_link_test(site, link, test);
        json_array_append_new(lb_json_list(view, "tests"), link);
    }
}

json_t *lb_finding_view(const LbSite *site, const LbFinding *finding)
{
    g_autofree char *waivers = lb_strings_join(finding->waivers, ", ", 0);
    json_t *view =
        json_pack("{s:s, s:s, s:s, s:s, s:b, s:s, s:b, s:I}", "rule", finding->rule, "severity",
                  lb_severity_name(finding->severity), "message", finding->message, "fix",
                  finding->fix, "waived", finding->waived, "waivers", waivers, "new",
                  finding->is_new && site->history->build->position, "test_count",
                  (json_int_t)finding->tests->len);
    g_autofree char *owners = lb_strings_join(finding->owners, ", ", MOST_LINES);
    lb_json_set_text(view, "owners", owners);
    LB_EACH_SHOWN (const LbPlace, place, finding->places, view, "places", MOST_LINES)
        add_place(site, lb_json_list(view, "places"), place);
    LB_EACH_SHOWN (const char, remark, finding->remarks, view, "remarks", MOST_LINES)
        lb_json_add_text(lb_json_list(view, "remarks"), remark);
    lb_view_set_tests(site, view, finding->tests, MOST_TESTS);
    return view;
}

/* Sets `key` to the build's address, or to null if the site does not have it. */
static void link_build(const LbSite *site, json_t *view, const char *key, const char *build)
{
    g_autofree char *href = NULL;
    LB_EACH (const LbNight, night, site->nights)
        if (!href && lb_same(night->build->name, build))
            href = lb_page_href(site, "builds", "build", build);
    json_object_set_new(view, key, href ? json_string(href) : json_null());
}

/* For the matrix's query box. */
static char *cause_query(const LbCause *cause)
{
    g_autofree char *slashed = lb_text_replace(cause->signature, "\\", "\\\\");
    g_autofree char *quoted = lb_text_replace(slashed, "\"", "\\\"");
    return g_strdup_printf("cause:\"%s\"", quoted);
}

json_t *lb_cause_view(const LbSite *site, const LbCause *cause)
{
    json_t *view =
        json_pack("{s:s, s:s, s:b, s:s}", "example", cause->example, "scope", cause->scope, "new",
                  cause->is_new, "size", lb_count(cause->tests->len, "test").text);
    lb_json_set_text(view, "label", lb_cause_label(cause));
    g_autofree char *query = cause->has_words ? cause_query(cause) : NULL;
    g_autofree char *every =
        lb_page_href(site, "matrix", query ? "q" : "show", query ? query : "failing");
    lb_json_set_text(view, "failures_href", every);
    LB_EACH_SHOWN (const LbFailure, failure, cause->failures, view, "failures", MOST_LINES) {
        json_t *row = lb_failure_json(failure);
        g_autofree char *remarks = lb_failure_remarks(failure);
        lb_json_set_text(row, "remarks", *remarks ? remarks : NULL);
        lb_json_set_text(row, "waiver",
                         lb_failure_waiver(site->waivers, failure->test, failure->lane));
        link_build(site, row, "first_bad_href", failure->first_bad);
        lb_view_set_href(site, row, "test", "name", failure->test);
        json_array_append_new(lb_json_list(view, "failures"), row);
    }
    return view;
}

static json_t *change_view(const LbSite *site, const LbSharedChange *shared)
{
    const LbChange *change = shared->change;
    g_autofree char *lanes = lb_strings_join(shared->lanes, ", ", 4);
    g_autofree char *to = lb_change_to_words(change);
    json_t *view =
        json_pack("{s:s, s:s?, s:s, s:s, s:s}", "test", change->test, "old_name", change->old_name,
                  "from", lb_change_from_words(change), "to", to, "lanes", lanes);
    lb_view_link_test(site, view, change->test);
    return view;
}

static int compare_failing_first(const void *a, const void *b)
{
    return LB_ORDER(lb_cell_failed((*(LbSharedChange *const *)b)->change->to),
                    lb_cell_failed((*(LbSharedChange *const *)a)->change->to));
}

json_t *lb_change_group_view(const LbSite *site, const LbDiff *diff, LbFate fate, size_t most)
{
    g_autoptr(GPtrArray) changes = lb_diff_shared_changes(diff, fate, NULL);
    if (!changes->len)
        return NULL;
    g_autoptr(GHashTable) tests = g_hash_table_new(g_str_hash, g_str_equal);
    bool any_fails = false;
    LB_EACH (const LbSharedChange, shared, changes) {
        g_hash_table_add(tests, (void *)shared->change->test);
        any_fails |= lb_cell_failed(shared->change->to);
    }
    g_ptr_array_sort(changes, compare_failing_first);
    json_t *view =
        json_pack("{s:s, s:s, s:s, s:b}", "kind", lb_fate_name(fate), "title", lb_fate_title(fate),
                  "count", lb_count(g_hash_table_size(tests), "test").text, "pressing",
                  fate <= LB_REMOVED || any_fails);
    lb_json_set_text(view, "changes_build", diff->build);
    LB_EACH_SHOWN (const LbSharedChange, shared, changes, view, "changes", most)
        json_array_append_new(lb_json_list(view, "changes"), change_view(site, shared));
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
        link_build(site, row, "href", lb_json_text(row, "build"));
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
