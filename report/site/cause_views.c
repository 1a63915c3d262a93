#include "report/site/cause_views.h"

#include "audit/ready/tally.h"
#include "report/answers/causes.h"
#include "report/site/links.h"

enum { MOST_FAILURES = 25 };

static json_t *failure_view(const LbSite *site, const void *item)
{
    const LbFailure *failure = item;
    json_t *row = lb_failure_json(failure);
    g_autofree char *remarks = lb_failure_remarks(failure);
    lb_json_set_flag(row, "is_new", failure->is_new == LB_TRUE);
    lb_json_set_text(row, "remarks", *remarks ? remarks : NULL);
    lb_json_set_text(row, "waiver", lb_failure_waiver(site->waivers, failure->test, failure->lane));
    lb_view_take_href(row, "first_bad_href", lb_build_href(site, failure->first_bad));
    lb_view_set_href(site, row, "test", "name", failure->test);
    return row;
}

static void add_failure_cells(GString *cells, const void *item)
{
    const LbFailure *failure = item;
    lb_list_cell(cells, failure->test);
    lb_list_cell(cells, failure->lane);
    lb_list_cell(cells, lb_status_name(failure->status));
    lb_list_cell(cells, failure->first_bad);
}

static const LbListForm failure_list = {"failures", "failure", "Test,Lane,Status,First bad",
                                        add_failure_cells, failure_view};

static json_t *cause_view(const LbSite *site, const void *item)
{
    const LbCause *cause = item;
    json_t *view =
        json_pack("{s:s, s:s, s:b, s:s}", "example", cause->example, "scope", cause->scope, "new",
                  cause->is_new, "size", lb_count(cause->tests->len, "test").text);
    int64_t new_failures = 0;
    LB_EACH (const LbFailure, failure, cause->failures)
        new_failures += failure->is_new == LB_TRUE;
    bool partly_new = new_failures && new_failures < cause->failures->len;
    lb_json_set_int(view, "partly_new", partly_new ? new_failures : 0);
    lb_json_set_text(view, "label", lb_cause_label(cause));
    lb_json_set_text(view, "failure_words", lb_count(cause->failures->len, "failure").text);
    lb_view_set_list(site, view, &failure_list, cause->example, cause->failures, MOST_FAILURES);
    return view;
}

static void add_cause_cells(GString *cells, const void *item)
{
    const LbCause *cause = item;
    LB_EACH (const LbFailure, failure, cause->failures) {
        add_failure_cells(cells, failure);
        lb_list_cell(cells, cause->example);
    }
}

const LbListForm lb_cause_list = {"causes", "failure", "Test,Lane,Status,First bad,Cause",
                                  add_cause_cells, cause_view};
