#include "report/site/pages.h"

#include "report/answers/disables.h"
#include "report/site/links.h"
#include "report/site/lists.h"

enum { MOST_ROWS = 500 };

static json_t *row_view(const LbSite *site, const void *item)
{
    const LbDisable *disable = item;
    const LbCitation *at = disable->citation;
    g_autofree char *facts = lb_disable_facts(disable);
    json_t *view = json_pack("{s:s, s:s, s:s, s:s, s:s?, s:s?, s:s?, s:[]}", "test", disable->test,
                             "directive", at->directive, "expression", at->expression, "facts",
                             facts, "reason", at->reason, "tracker", at->tracker, "tracker_url",
                             lb_web_url(at->tracker), "evidence");
    lb_view_take_href(view, "href", lb_test_href(site, disable->test));
    for (LbRetry retry = 0; retry < LB_RETRY_END; retry++)
        if (disable->retry[retry])
            lb_json_add_text(lb_json_list(view, "evidence"), disable->retry[retry]);
    return view;
}

static void add_row_cells(GString *cells, const void *item)
{
    const LbDisable *disable = item;
    const LbCitation *at = disable->citation;
    g_autofree char *line = g_strdup_printf("%s: %s", at->directive, at->expression);
    lb_list_cell(cells, disable->test);
    lb_list_cell(cells, line);
    lb_list_cell(cells, at->reason ? at->reason : at->tracker);
}

static const LbListForm disable_list = {"rows", "disable", "Test,Directive,Why", add_row_cells,
                                        row_view};

static void add_section(const LbSite *site, json_t *view, const char *title, const GPtrArray *rows)
{
    if (!rows->len)
        return;
    json_t *section = json_pack("{s:s, s:I}", "title", title, "count", (json_int_t)rows->len);
    lb_view_set_list(site, section, &disable_list, title, rows, MOST_ROWS);
    json_array_append_new(lb_json_list(view, "groups"), section);
}

json_t *lb_disables_view(const LbSite *site)
{
    g_autoptr(LbDisables) disables = lb_disables(site->survey, NULL);
    g_autoptr(GPtrArray) retry = g_ptr_array_new(), failing = g_ptr_array_new(),
                         other = g_ptr_array_new();
    LB_EACH (LbDisable, disable, disables->rows) {
        if (lb_disable_is_worth_retrying(disable))
            g_ptr_array_add(retry, disable);
        else
            g_ptr_array_add(disable->failing_on->len ? failing : other, disable);
    }
    json_t *view =
        json_pack("{s:[], s:b}", "groups", "has_tree", site->history->tree_build != NULL);
    lb_view_take_href(view, "nowhere_href", lb_page_href(site, "matrix", "show", "nowhere"));
    add_section(site, view, "Worth trying again", retry);
    add_section(site, view, "Last seen failing", failing);
    add_section(site, view, retry->len || failing->len ? "The rest" : "All disables", other);
    return view;
}
