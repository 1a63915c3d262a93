#include "report/site/parts.h"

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
    LB_EACH_SHOWN (const char, test, finding->tests, view, "tests", MOST_TESTS) {
        json_t *link = json_pack("{s:s}", "test", test);
        lb_view_set_href(site, link, "test", "name", test);
        json_array_append_new(lb_json_list(view, "tests"), link);
    }
    return view;
}

json_t *lb_cause_view(const LbSite *site, const LbCause *cause)
{
    json_t *view =
        json_pack("{s:s, s:s, s:b, s:s}", "example", cause->example, "scope", cause->scope, "new",
                  cause->is_new, "size", lb_count(cause->tests->len, "test").text);
    lb_json_set_text(view, "label", lb_cause_label(cause));
    LB_EACH_SHOWN (const LbFailure, failure, cause->failures, view, "failures", MOST_LINES) {
        json_t *row = lb_failure_json(failure);
        g_autofree char *remarks = lb_failure_remarks(failure);
        lb_json_set_text(row, "remarks", *remarks ? remarks : NULL);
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
    json_t *view = json_pack("{s:s, s:s?, s:s, s:s, s:s, s:n}", "test", change->test, "old_name",
                             change->old_name, "from", lb_change_from_words(change), "to", to,
                             "lanes", lanes, "href");
    if (lb_window_lists(site->window, lb_store_test_id(site->history->store, change->test)))
        lb_view_set_href(site, view, "test", "name", change->test);
    return view;
}

json_t *lb_change_group_view(const LbSite *site, LbFate fate, size_t most)
{
    g_autoptr(GPtrArray) changes = lb_diff_shared_changes(site->diff, fate, NULL);
    if (!changes->len)
        return NULL;
    json_t *view =
        json_pack("{s:s, s:s, s:I, s:b}", "kind", lb_fate_name(fate), "title", lb_fate_title(fate),
                  "count", (json_int_t)changes->len, "pressing", fate <= LB_REMOVED);
    LB_EACH_SHOWN (const LbSharedChange, shared, changes, view, "changes", most)
        json_array_append_new(lb_json_list(view, "changes"), change_view(site, shared));
    return view;
}

json_t *lb_site_chart(const LbSite *site, const char *metrics, const char *lane)
{
    g_auto(GStrv) names = lb_text_split(metrics, ",");
    g_autoptr(LbTrend) trend =
        lb_trend_new(site->survey, (const char *const *)names,
                     lane ? (const char *const[]){lane, NULL} : NULL, LB_TREND_BUILDS, NULL);
    return trend ? lb_chart_view(trend) : NULL;
}
