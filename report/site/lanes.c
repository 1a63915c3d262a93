#include "report/site/pages.h"

#include "audit/fleet/environment.h"
#include "core/base/date.h"
#include "report/chart/chart.h"

enum { RECENT_RUNS = 10 };

static json_t *revision_views(const LbSite *site, const LbRun *run)
{
    json_t *views = json_array();
    json_auto_t *revisions = lb_store_revisions(site->history->store, run);
    LB_EACH_JSON (revision, revisions) {
        const char *repository = json_string_value(json_array_get(revision, 0)),
                   *commit = json_string_value(json_array_get(revision, 1));
        json_auto_t *alone = json_pack("[O]", revision);
        g_autofree char *text = lb_revisions_text(alone);
        g_autofree char *url = lb_configured_url(site, "commit", repository,
                                                 (const char *const[]){"sha", commit, NULL});
        json_array_append_new(
            views, json_pack("{s:s, s:s, s:s?}", "sha", commit, "text", text, "url", url));
    }
    return views;
}

static json_t *run_view(const LbSite *site, const LbEntry *entry)
{
    const LbRun *run = entry->run;
    return json_pack(
        "{s:s, s:s, s:I, s:I, s:I, s:I, s:I, s:I, s:s?, s:s?, s:b, s:o}", "build", run->build->name,
        "day", lb_date_day(run->build->date).text, "tests", (json_int_t)run->tests, "executed",
        (json_int_t)run->executed, "failed", (json_int_t)run->failed, "hollow",
        (json_int_t)run->hollow, "unsupported", (json_int_t)run->counts[LB_UNSUPPORTED], "unnamed",
        (json_int_t)run->unnamed_tests, "fault", entry->trust.fault, "job", lb_web_url(run->url),
        "partial", run->partial, "revisions", revision_views(site, run));
}

static void add_devices(const LbSite *site, json_t *view, const LbRun *run)
{
    g_autoptr(GPtrArray) devices =
        run ? lb_store_devices(site->history->store, run) : lb_devices_new();
    json_auto_t *labels = json_array();
    json_t *views = lb_json_list(view, "devices");
    LB_EACH (const LbDevice, device, devices) {
        json_t *description = lb_device_to_json(device);
        g_autofree char *label = lb_device_label(device);
        lb_json_set_text(description, "label", label);
        lb_json_set_int(description, "feature_count", g_hash_table_size(device->features));
        json_array_append_new(views, description);
        if (label)
            lb_json_add_text(labels, device->name ? device->name : label);
        else
            lb_json_add_printf(labels, "%s listed",
                               lb_count(g_hash_table_size(device->features), "feature").text);
    }
    g_autofree char *summary = lb_json_join(labels, ", ", 2);
    lb_json_set_text(view, "device", *summary ? summary : "device unknown");
}

static void set_state(json_t *view, const LbLane *lane, const LbColumn *column,
                      const LbBuild *build)
{
    const LbRun *run = column ? column->run : NULL;
    const char *state = !run                              ? (lane->overdue   ? "missing"
                                                             : lane->retired ? "retired"
                                                                             : "pruned")
                        : column->entry->trust.fault      ? "broken"
                        : run->failed                     ? "failing"
                        : run->partial                    ? "partial"
                        : run->mode == LB_MODE_BUILD_ONLY ? "build-only"
                                                          : "no failures";
    lb_json_set_text(view, "state", state);
    lb_json_set_text(view, "tone",
                     lane->overdue || (run && (column->entry->trust.fault || run->failed)) ? "bad"
                     : lb_same(state, "no failures")                                       ? "good"
                                                     : "neutral");
    lb_json_set_flag(view, "present", run != NULL);
    lb_json_set_flag(view, "earlier", !run || run->build != build);
}

json_t *lb_lane_views(const LbSite *site)
{
    json_t *views = json_array();
    LB_EACH (const LbLane, lane, site->history->lanes) {
        const LbColumn *column = lb_window_column(site->window, lane->name);
        const LbEntry *latest = lb_lane_latest(lane);
        if (lane->retired && !column)
            continue;
        g_autoptr(LbTrend) trend =
            latest ? lb_trend_new(site->survey, (const char *const[]){"executed", NULL},
                                  (const char *const[]){lane->name, NULL}, LB_HISTORY_BUILDS, NULL)
                   : NULL;
        json_t *view =
            json_pack("{s:s, s:s, s:o?, s:o?}", "name", lane->name, "rhythm", lane->rhythm, "run",
                      latest ? run_view(site, latest) : NULL, "spark",
                      trend && site->history->build->position ? lb_sparkline(trend) : NULL);
        set_state(view, lane, column, site->history->build);
        add_devices(site, view, latest ? latest->run : NULL);
        lb_view_set_href(site, view, "lanes", "lane", lane->name);
        json_array_append_new(views, view);
    }
    return views;
}

json_t *lb_lanes_view(const LbSite *site)
{
    LB_EACH_JSON (view, site->lanes) {
        const LbLane *lane = lb_history_lane(site->history, lb_json_text(view, "name"));
        json_t *recent = lb_json_list(view, "recent");
        for (size_t i = lane->entries->len; i-- > 0 && json_array_size(recent) < RECENT_RUNS;)
            if (!((LbEntry *)lane->entries->pdata[i])->run->pruning)
                json_array_append_new(recent, run_view(site, lane->entries->pdata[i]));
        json_t *chart = lane->entries->len > 1
                            ? lb_site_chart(site, "executed,failed,unsupported", lane->name)
                            : NULL;
        json_object_set_new(view, "chart", chart ? chart : json_null());
        lb_view_set_href(site, lb_json_child(view, "matrix"), "matrix", "lane", lane->name);
    }
    return json_pack("{s:O}", "lanes", site->lanes);
}
