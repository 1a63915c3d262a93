#include "report/site/lane_cards.h"

#include "core/base/date.h"
#include "report/chart/chart.h"
#include "report/site/links.h"
#include "report/site/tone.h"

json_t *lb_revision_views(const LbSite *site, const LbRun *run)
{
    json_t *views = json_array();
    g_autoptr(GPtrArray) revisions = lb_store_revisions(site->history->store, run);
    LB_EACH (const LbRevision, revision, revisions) {
        g_autofree char *text = lb_revision_text(revision);
        g_autofree char *url =
            lb_commit_url(site->history->config, revision->repository, revision->commit);
        json_array_append_new(views, json_pack("{s:s, s:s?}", "text", text, "url", url));
    }
    return views;
}

json_t *lb_run_view(const LbSite *site, const LbEntry *entry)
{
    const LbRun *run = entry->run;
    return json_pack(
        "{s:s, s:s, s:I, s:I, s:I, s:I, s:I, s:I, s:s?, s:s?, s:b, s:o}", "build", run->build->name,
        "day", lb_date_day(run->build->date).text, "tests", (json_int_t)run->tests, "executed",
        (json_int_t)run->executed, "failed", (json_int_t)run->failed, "hollow",
        (json_int_t)lb_run_hollow(run), "unsupported", (json_int_t)run->counts[LB_UNSUPPORTED],
        "unnamed", (json_int_t)run->unnamed_tests, "fault", entry->trust.fault, "job",
        lb_web_url(run->url), "partial", run->partial, "revisions", lb_revision_views(site, run));
}

static void add_devices(const LbSite *site, json_t *view, const LbRun *run)
{
    g_autoptr(GPtrArray) devices =
        run ? lb_store_devices(site->history->store, run) : lb_devices_new();
    g_autoptr(LbStrings) labels = lb_strings_new();
    json_t *views = lb_json_list(view, "devices");
    LB_EACH (const LbDevice, device, devices) {
        json_t *description = lb_device_to_json(device);
        g_autofree char *label = lb_device_label(device);
        lb_json_set_text(description, "label", label);
        lb_json_set_int(description, "feature_count", g_hash_table_size(device->features));
        json_array_append_new(views, description);
        if (label)
            lb_strings_add(labels, device->name ? device->name : label);
        else
            lb_strings_printf(labels, "%s listed",
                              lb_count(g_hash_table_size(device->features), "feature").text);
    }
    g_autofree char *summary = lb_strings_join(labels, ", ", 2);
    lb_json_set_text(view, "device", *summary ? summary : "device unknown");
}

LbLaneState lb_lane_state(const LbSite *site, const LbLane *lane)
{
    const LbColumn *column = lb_window_column(site->window, lane->name);
    const LbAttendance *attendance = lb_attendance_of(site->ready->roster, lane->name);
    LbPresence presence = attendance ? attendance->presence : LB_LANE_RAN;
    if (presence == LB_LANE_MISSING)
        return (LbLaneState){"missing", LB_BAD};
    if (presence == LB_LANE_NOT_DUE)
        return (LbLaneState){"not due", LB_PLAIN};
    if (!column)
        return (LbLaneState){"pruned", LB_PLAIN};
    if (column->entry->trust.fault)
        return (LbLaneState){"broken", LB_BAD};
    if (column->run->failed)
        return (LbLaneState){"failing", LB_BAD};
    if (column->run->partial)
        return (LbLaneState){"partial", LB_PLAIN};
    if (column->run->mode == LB_MODE_BUILD_ONLY)
        return (LbLaneState){"build-only", LB_PLAIN};
    return (LbLaneState){"no failures", LB_GOOD};
}

bool lb_site_lists_lane(const LbSite *site, const LbLane *lane)
{
    return lb_attendance_of(site->ready->roster, lane->name) ||
           lb_window_column(site->window, lane->name);
}

/* The matrix of the tests behind each of the card's numbers. */
static void link_counts(const LbSite *site, json_t *view, const char *lane)
{
    static const struct {
        const char *key, *verb;
    } counts[] = {{"executed_href", "runs"},
                  {"failed_href", "fails"},
                  {"hollow_href", "hollow"},
                  {"unsupported_href", "unsupported"}};
    g_autofree char *slashed = lb_text_replace(lane, "\\", "\\\\");
    g_autofree char *quoted = lb_text_replace(slashed, "\"", "\\\"");
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_autofree char *query = g_strdup_printf("%s on \"%s\"", counts[i].verb, quoted);
        lb_view_take_href(view, counts[i].key, lb_page_href(site, "matrix", "q", query));
    }
}

json_t *lb_lane_card(const LbSite *site, const LbLane *lane)
{
    const LbColumn *column = lb_window_column(site->window, lane->name);
    const LbEntry *latest = lb_lane_latest(lane);
    g_autoptr(LbTrend) trend =
        latest && site->history->build->position
            ? lb_trend_new(site->survey, (const char *const[]){"executed", NULL},
                           (const char *const[]){lane->name, NULL}, LB_HISTORY_BUILDS, NULL)
            : NULL;
    LbLaneState state = lb_lane_state(site, lane);
    json_t *view =
        json_pack("{s:s, s:s, s:o?, s:o?, s:s, s:s, s:b, s:b}", "name", lane->name, "rhythm",
                  lane->rhythm, "run", latest ? lb_run_view(site, latest) : NULL, "spark",
                  trend ? lb_sparkline(trend) : NULL, "state", state.word, "tone",
                  lb_tone_class(state.tone), "present", column != NULL, "earlier",
                  !column || column->run->build != site->history->build);
    add_devices(site, view, latest ? latest->run : NULL);
    lb_view_set_href(site, view, "lanes", "lane", lane->name);
    link_counts(site, view, lane->name);
    return view;
}

json_t *lb_lane_cards(const LbSite *site)
{
    json_t *views = json_array();
    LB_EACH (const LbLane, lane, site->history->lanes)
        if (lb_site_lists_lane(site, lane))
            json_array_append_new(views, lb_lane_card(site, lane));
    return views;
}
