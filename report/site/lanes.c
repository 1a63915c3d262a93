#include "report/site/pages.h"

#include "report/answers/times.h"
#include "report/site/chart_views.h"
#include "report/site/lane_cards.h"
#include "report/site/links.h"

enum { RECENT_RUNS = 10 };

static void add_slowest(const LbSite *site, json_t *view, const LbLane *lane)
{
    const LbColumn *column = lb_window_column(site->window, lane->name);
    g_autoptr(GPtrArray) slowest =
        column ? lb_slowest(site->window, column, LB_SLOWEST_SHOWN) : NULL;
    json_t *rows = lb_json_list(view, "slowest");
    LB_EACH (const LbTimedTest, timed, slowest) {
        json_t *row =
            json_pack("{s:s, s:s, s:s}", "test", timed->test, "status",
                      lb_status_name(timed->status), "time", lb_seconds_text(timed->seconds).text);
        lb_view_set_href(site, row, "test", "name", timed->test);
        json_array_append_new(rows, row);
    }
    lb_json_set_flag(view, "has_times", json_array_size(rows));
}

static json_t *recent_run(const LbSite *site, const LbEntry *entry)
{
    json_t *view = lb_run_view(site, entry);
    lb_view_take_href(view, "href", lb_build_href(site, entry->run->build->name));
    return view;
}

static json_t *lane_section(const LbSite *site, const LbLane *lane)
{
    json_t *view = lb_lane_card(site, lane), *recent = lb_json_list(view, "recent");
    for (size_t i = lane->entries->len; i-- > 0 && json_array_size(recent) < RECENT_RUNS;)
        if (!((LbEntry *)lane->entries->pdata[i])->run->pruning)
            json_array_append_new(recent, recent_run(site, lane->entries->pdata[i]));
    json_t *chart =
        lane->entries->len > 1 ? lb_site_chart(site, LB_USUAL_METRICS, lane->name) : NULL;
    json_object_set_new(view, "chart", chart ? chart : json_null());
    lb_view_set_href(site, lb_json_child(view, "matrix"), "matrix", "lane", lane->name);
    add_slowest(site, view, lane);
    return view;
}

json_t *lb_lanes_view(const LbSite *site)
{
    json_t *sections = json_array();
    LB_EACH (const LbLane, lane, site->history->lanes)
        if (lb_site_lists_lane(site, lane))
            json_array_append_new(sections, lane_section(site, lane));
    return json_pack("{s:o}", "lanes", sections);
}
