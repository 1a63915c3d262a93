/* Views of the things that several pages show. */
#include "report/site/pages.h"

#include "report/chart/chart.h"

enum { MOST_LINES = 25, MOST_TESTS = 50 };

void lb_view_set_capped(json_t *view, const char *key, const json_t *items, size_t most)
{
    g_autofree char *more = g_strconcat(key, "_more", NULL);
    json_t *head = lb_json_head(items, most);
    lb_json_set_int(view, more, (int64_t)(json_array_size(items) - json_array_size(head)));
    json_object_set_new(view, key, head);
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

json_t *lb_cause_view(const LbSite *site, const json_t *cause)
{
    json_t *view = json_copy((json_t *)cause);
    lb_view_set_capped(view, "failures", json_object_get(cause, "failures"), MOST_LINES);
    LB_EACH_JSON (failure, json_object_get(view, "failures"))
        lb_view_set_href(site, failure, "test", "name", lb_json_text(failure, "test"));
    lb_json_set_text(view, "size", lb_count((int64_t)lb_json_count(cause, "tests"), "test").text);
    return view;
}

json_t *lb_change_group_view(const LbSite *site, const LbChangeKind *kind, size_t most)
{
    json_auto_t *folded = lb_fold_changes(site->diff, kind->kind);
    if (!json_array_size(folded))
        return NULL;
    json_t *view = json_pack("{s:s, s:s, s:I, s:b}", "kind", kind->kind, "title", kind->title,
                             "count", (json_int_t)json_array_size(folded), "pressing",
                             kind->tone == LB_BAD || kind->tone == LB_CAUTION);
    lb_view_set_capped(view, "changes", folded, most);
    LB_EACH_JSON (change, json_object_get(view, "changes")) {
        g_autofree char *lanes = lb_json_join(json_object_get(change, "lanes"), ", ", 4);
        lb_json_set_text(change, "lanes", lanes);
        lb_json_set_text(change, "href", NULL);
        if (lb_window_lists(site->window,
                            lb_store_test_id(site->history->store, lb_json_text(change, "test"))))
            lb_view_set_href(site, change, "test", "name", lb_json_text(change, "test"));
    }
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
