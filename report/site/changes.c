#include "report/site/pages.h"

#include "report/answers/diff.h"
#include "report/answers/times.h"
#include "report/site/cause_views.h"
#include "report/site/change_views.h"
#include "report/site/links.h"

enum { MOST_CHANGES = 50, MOST_CAUSES = 100 };

static json_t *slower_view(const LbSite *site, const void *item)
{
    const LbSlowerTest *test = item;
    json_t *row = json_pack("{s:s, s:s, s:s, s:s}", "test", test->test, "lane", test->lane, "from",
                            lb_seconds_text(test->from).text, "to", lb_seconds_text(test->to).text);
    lb_view_set_href(site, row, "test", "name", test->test);
    return row;
}

static void add_slower_cells(GString *cells, const void *item)
{
    const LbSlowerTest *test = item;
    lb_list_cell(cells, test->test);
    lb_list_cell(cells, test->lane);
    lb_list_cell(cells, lb_seconds_text(test->from).text);
    lb_list_cell(cells, lb_seconds_text(test->to).text);
}

static const LbListForm slower_list = {"slower", "result", "Test,Lane,Usually,Now",
                                       add_slower_cells, slower_view};

static json_t *flaky_view(const LbSite *site, const void *item)
{
    const LbFlakyTest *flaky = item;
    json_t *row = lb_flaky_json(flaky);
    g_autofree char *words = lb_flaky_words(flaky);
    lb_json_set_text(row, "evidence", words);
    lb_view_set_href(site, row, "test", "name", flaky->test);
    return row;
}

static void add_flaky_cells(GString *cells, const void *item)
{
    const LbFlakyTest *flaky = item;
    g_autofree char *words = lb_flaky_words(flaky);
    lb_list_cell(cells, flaky->test);
    lb_list_cell(cells, flaky->lane);
    lb_list_cell(cells, words);
}

static const LbListForm flaky_list = {"flaky", "result", "Test,Lane,Evidence", add_flaky_cells,
                                      flaky_view};

static void add_slower(const LbSite *site, json_t *view, const LbSlower *slower)
{
    lb_json_set_flag(view, "has_slower", slower->tests->len || slower->lanes->len);
    lb_json_set_flag(view, "has_slower_tests", slower->tests->len);
    json_t *lanes = lb_json_list(view, "slower_lanes");
    LB_EACH (const LbSlowerLane, lane, slower->lanes) {
        g_autofree char *text = lb_slower_lane_text(lane);
        json_array_append_new(lanes, json_pack("{s:s, s:s}", "lane", lane->lane, "text", text));
    }
    lb_view_set_list(site, view, &slower_list, "Slower", slower->tests, MOST_CHANGES);
}

json_t *lb_changes_view(const LbSite *site)
{
    const LbDiff *diff = site->diff;
    json_t *view = json_pack("{s:[], s:[], s:[], s:b, s:b, s:b}", "groups", "comparisons",
                             "not_compared", "compared", diff->lanes_compared > 0, "has_causes",
                             diff->causes->len > 0, "has_flaky", diff->flaky->len > 0);
    lb_json_set_text(view, "baseline", diff->against ? diff->against : "its previous complete run");
    for (LbFate fate = 0; fate < LB_UNCHANGED; fate++)
        json_array_append_new(lb_json_list(view, "groups"),
                              lb_change_group_view(site, diff, fate, MOST_CHANGES));
    LB_EACH (const LbLaneDiff, lane, diff->lanes) {
        if (lane->not_compared)
            json_array_append_new(
                lb_json_list(view, "not_compared"),
                json_pack("{s:s, s:s}", "lane", lane->name, "why", lane->not_compared));
        else
            json_array_append_new(lb_json_list(view, "comparisons"),
                                  lb_comparison_view(site, lane));
    }
    add_slower(site, view, diff->slower);
    lb_view_set_list(site, view, &lb_cause_list, "All failures", diff->causes, MOST_CAUSES);
    lb_json_set_flag(view, "has_issues", diff->issues->len > 0);
    LB_EACH (const LbIssue, issue, diff->issues) {
        json_t *row = lb_issue_json(issue);
        lb_json_set_text(row, "tracker_url", lb_web_url(issue->tracker));
        json_array_append_new(lb_json_list(view, "issues"), row);
    }
    lb_view_set_list(site, view, &flaky_list, "Flaky", diff->flaky, MOST_CHANGES);
    return view;
}
