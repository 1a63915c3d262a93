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

static void add_place(const LbSite *site, json_t *places, const json_t *location)
{
    uint32_t test = lb_store_test_id(site->history->store, lb_json_text(location, "test"));
    g_autofree char *url = lb_source_url(site, test, lb_json_text(location, "shared_file"),
                                         lb_json_int(location, "line"));
    const char *tracker = lb_json_text(location, "tracker");
    json_t *place = json_pack("{s:O, s:s?, s:s?, s:s?}", "text", json_object_get(location, "text"),
                              "url", url, "tracker", tracker, "tracker_url", lb_web_url(tracker));
    lb_json_set_printf(place, "where", "%s:%d", lb_json_text(location, "file"),
                       (int)lb_json_int(location, "line"));
    json_array_append_new(places, place);
}

json_t *lb_finding_view(const LbSite *site, const json_t *finding)
{
    json_t *view = json_copy((json_t *)finding);
    lb_view_set_capped(view, "locations", json_object_get(finding, "locations"), MOST_LINES);
    json_t *places = lb_json_list(view, "places");
    LB_EACH_JSON (location, json_object_get(view, "locations"))
        add_place(site, places, location);
    /* Each location is among the evidence too, in the same order. */
    json_auto_t *remarks = json_array();
    size_t next = 0;
    LB_EACH_JSON (line, json_object_get(finding, "evidence")) {
        const json_t *location = json_array_get(json_object_get(finding, "locations"), next);
        if (location &&
            lb_text_after(lb_text_after(json_string_value(line), lb_json_text(location, "file")),
                          ":"))
            next++;
        else
            json_array_append(remarks, line);
    }
    lb_view_set_capped(view, "remarks", remarks, MOST_LINES);
    lb_view_set_capped(view, "tests", json_object_get(finding, "tests"), MOST_TESTS);
    json_t *links = lb_json_list(view, "links");
    LB_EACH_JSON (name, json_object_get(view, "tests")) {
        json_t *link = json_pack("{s:O}", "test", name);
        lb_view_set_href(site, link, "test", "name", json_string_value(name));
        json_array_append_new(links, link);
    }
    g_autofree char *waivers = lb_json_join(json_object_get(finding, "waivers"), ", ", 0);
    lb_json_set_text(view, "waivers", waivers);
    lb_json_set_flag(view, "new", lb_json_flag(finding, "new") && site->history->build->position);
    lb_json_set_int(view, "test_count", (int64_t)lb_json_count(finding, "tests"));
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
        lb_trend_new(site->window, site->features, (const char *const *)names,
                     lane ? (const char *const[]){lane, NULL} : NULL, LB_TREND_BUILDS, NULL);
    return trend ? lb_chart_view(trend) : NULL;
}
