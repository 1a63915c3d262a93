#include "report/site/pages.h"

#include "core/base/date.h"
#include "report/site/change_views.h"
#include "report/site/lane_cards.h"
#include "report/site/links.h"

enum { MOST_CAUSES = 8, MOST_TESTS = 10 };

static json_t *link_view(const LbSite *site, const LbNight *night)
{
    if (!night)
        return json_null();
    json_t *view = json_pack("{s:s}", "name", night->build->name);
    lb_view_set_href(site, view, "builds", "build", night->build->name);
    return view;
}

static bool had_begun(const LbLane *lane, const LbBuild *build)
{
    const LbEntry *first = lb_array_at(lane->entries, 0);
    return first && first->run->build->position <= build->position;
}

static void add_lanes(const LbSite *site, json_t *view, const LbNight *night)
{
    int64_t ran = 0, failures = 0, broken = 0;
    json_t *rows = lb_json_list(view, "lanes");
    LB_EACH (const LbLane, lane, site->history->lanes) {
        const LbEntry *entry = lb_lane_in_build(lane, night->build);
        if (!entry && (!had_begun(lane, night->build) || lb_lane_has_ended(lane)))
            continue;
        const LbLaneDiff *compared = lb_diff_lane(night->diff, lane->name);
        json_array_append_new(rows,
                              json_pack("{s:s, s:o?, s:o?}", "name", lane->name, "run",
                                        entry ? lb_run_view(site, entry) : NULL, "comparison",
                                        compared ? lb_comparison_view(site, compared) : NULL));
        ran += entry != NULL;
        broken += entry && entry->trust.fault;
        failures += entry ? entry->run->failed : 0;
    }
    lb_json_set_text(view, "ran", lb_count(ran, "lane").text);

    lb_json_set_int(view, "broken_lanes", broken);
    lb_json_set_int(view, "failures", failures);
    const char *matrix = lb_json_text(view, "matrix_href");
    lb_view_take_href(view, "failures_href",
                      matrix && failures ? g_strconcat(matrix, "&show=failing", NULL) : NULL);
    lb_json_set_text(view, "failure_words",
                     failures ? lb_count(failures, "failure").text : "no failures");
}

static json_t *cause_view(const LbSite *site, const void *item)
{
    const LbNewCause *cause = item;
    json_t *view = json_pack("{s:s?, s:s}", "example", cause->example, "size",
                             lb_count(cause->tests->len, "test").text);
    lb_view_set_list(site, view, &lb_test_list, cause->example ? cause->example : "No error text",
                     cause->tests, MOST_TESTS);
    return view;
}

static void add_cause_cells(GString *cells, const void *item)
{
    const LbNewCause *cause = item;
    LB_EACH (const char, test, cause->tests) {
        lb_list_cell(cells, test);
        lb_list_cell(cells, cause->example);
    }
}

static void add_news(const LbSite *site, json_t *view, const LbNight *night)
{
    static const LbListForm cause_list = {"causes", "failure", "Test,Cause", add_cause_cells,
                                          cause_view};
    static const struct {
        const char *key, *words;
    } kinds[] = {[LB_NEWLY_FAILING] = {"newly_failing", "newly failing"},
                 [LB_STOPPED_RUNNING] = {"stopped", "stopped running"},
                 [LB_BEGAN_RUNNING] = {"began", "began running"}};
    for (LbNewsKind kind = 0; kind < LB_NEWS_KINDS; kind++) {
        const LbStrings *tests = night->news[kind];
        g_autofree char *title = g_strdup_printf("%s: %s", night->build->name, kinds[kind].words);
        lb_json_set_int(view, kinds[kind].key, tests->len);
        g_autofree char *words_key = g_strconcat(kinds[kind].key, "_words", NULL);
        g_autofree char *href_key = g_strconcat(kinds[kind].key, "_href", NULL);
        lb_json_set_printf(view, words_key, "%s %s", lb_count(tests->len, "test").text,
                           kinds[kind].words);
        lb_view_take_href(view, href_key,
                          tests->len ? lb_list_href(site, &lb_test_list, title, tests) : NULL);
        if (kind == LB_NEWLY_FAILING)
            lb_view_set_list(site, view, &cause_list, title, night->causes, MOST_CAUSES);
    }
    lb_json_set_flag(view, "compared", night->diff->lanes_compared);
    json_t *groups = lb_json_list(view, "groups");
    for (LbFate fate = 0; fate < LB_UNCHANGED; fate++)
        json_array_append_new(groups, lb_change_group_view(site, night->diff, fate, MOST_TESTS));
}

static json_t *night_view(const LbSite *site, size_t index)
{
    const LbNight *night = site->nights->pdata[index];
    json_t *view = link_view(site, night);
    g_autofree char *href = lb_page_href(site, "builds", "build", night->build->name);
    lb_json_set_text(view, "anchor", strchr(href, '#') + 1);
    lb_json_set_text(view, "day", lb_date_day(night->build->date).text);
    json_object_set_new(view, "previous", link_view(site, lb_array_at(site->nights, index - 1)));
    json_object_set_new(view, "next", link_view(site, lb_array_at(site->nights, index + 1)));

    bool has_matrix = night->build->position >= lb_first_history_build(site->history);
    lb_view_take_href(view, "matrix_href",
                      has_matrix ? lb_page_href(site, "matrix", "build", night->build->name)
                                 : NULL);
    add_lanes(site, view, night);
    add_news(site, view, night);
    return view;
}

json_t *lb_builds_view(const LbSite *site)
{
    json_t *builds = json_array();
    for (size_t index = site->nights->len; index-- > 0;)
        json_array_append_new(builds, night_view(site, index));
    return json_pack("{s:o, s:s}", "builds", builds, "span",
                     lb_count(site->nights->len, "build").text);
}
