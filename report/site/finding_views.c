#include "report/site/finding_views.h"

#include "report/answers/findings.h"
#include "report/site/links.h"

enum { MOST_LINES = 25, MOST_TESTS = 50 };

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
    lb_list_cell(cells, lb_finding_label(finding));
    lb_list_cell(cells, finding->rule);
}

const LbListForm lb_finding_list = {"findings", "finding", "Finding,Severity,Rule",
                                    add_finding_cells, finding_view};
