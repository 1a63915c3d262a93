#include "report/site/pages.h"

#include "report/site/cause_views.h"
#include "report/site/change_views.h"
#include "report/site/chart_views.h"
#include "report/site/finding_views.h"
#include "report/site/headline.h"
#include "report/site/lane_cards.h"
#include "report/site/links.h"

enum { MOST_CAUSES = 8, MOST_CHANGES = 10, MOST_FINDINGS = 8, MOST_OLD = 30 };

/* As lb_view_set_list, under another key. */
static void set_list(const LbSite *site, json_t *view, LbListForm form, const char *key,
                     const char *title, const GPtrArray *items, size_t most)
{
    form.key = key;
    lb_view_set_list(site, view, &form, title, items, most);
}

static void add_causes(const LbSite *site, json_t *view)
{
    const char *title = site->history->build->position ? "New failures" : "Failures";
    g_autoptr(GPtrArray) fresh = g_ptr_array_new(), old = g_ptr_array_new();
    LB_EACH (LbCause, cause, site->diff->causes) {
        /* A lane's first run has no past, so its failures are news too. */
        bool is_news = false;
        LB_EACH (const LbFailure, failure, cause->failures)
            is_news |= failure->is_new != LB_FALSE;
        g_ptr_array_add(is_news ? fresh : old, cause);
    }
    lb_view_set_list(site, view, &lb_cause_list, title, fresh, MOST_CAUSES);
    set_list(site, view, lb_cause_list, "old_causes", "Causes of failure that are not new", old,
             MOST_OLD);
    lb_json_set_text(view, "causes_title", title);
    lb_json_set_int(view, "old_cause_count", old->len);
}

static int compare_new_first(const void *a, const void *b)
{
    return LB_ORDER((*(LbFinding *const *)b)->is_new, (*(LbFinding *const *)a)->is_new);
}

static void add_findings(const LbSite *site, json_t *view)
{
    g_autoptr(GPtrArray) alarms = g_ptr_array_new(), top = g_ptr_array_new(),
                         old = g_ptr_array_new();
    LB_EACH (LbFinding, finding, site->audit->findings) {
        if (finding->waived)
            continue;
        /* An error is never old news. */
        bool pressing = finding->is_new || finding->severity == LB_SEVERITY_ERROR;
        if (g_str_has_prefix(finding->rule, "lane-"))
            g_ptr_array_add(alarms, finding);
        else
            g_ptr_array_add(pressing ? top : old, finding);
    }
    g_ptr_array_sort(alarms, compare_new_first);
    g_ptr_array_sort(top, compare_new_first);
    set_list(site, view, lb_finding_list, "alarms", NULL, alarms, alarms->len);
    lb_view_set_list(site, view, &lb_finding_list, "Errors and new findings", top, MOST_FINDINGS);
    set_list(site, view, lb_finding_list, "old_findings", "Findings that are not new", old,
             MOST_OLD);
    lb_json_set_flag(view, "has_alarms", alarms->len);
    lb_json_set_int(view, "old_finding_count", old->len);
}

json_t *lb_overview_view(const LbSite *site)
{
    json_t *view = json_pack("{s:o, s:o, s:[], s:[]}", "headline", lb_headline_view(site), "lanes",
                             lb_lane_cards(site), "losses", "charts");
    add_causes(site, view);
    add_findings(site, view);
    for (LbFate fate = 0; fate < LB_UNCHANGED; fate++)
        if (lb_fate_is_loss(fate))
            json_array_append_new(lb_json_list(view, "losses"),
                                  lb_change_group_view(site, site->diff, fate, MOST_CHANGES));
    json_array_append_new(lb_json_list(view, "charts"), lb_news_chart(site));
    json_array_append_new(lb_json_list(view, "charts"),
                          lb_site_chart(site, LB_USUAL_METRICS, NULL));
    lb_json_set_flag(view, "has_past", site->history->build->position);
    lb_json_set_flag(view, "has_causes", lb_json_count(view, "causes"));
    lb_json_set_flag(view, "has_losses", lb_json_count(view, "losses"));
    LB_EACH_STRING (page, ((const char *const[]){"coverage", "trends", NULL}))
        lb_view_set_href(site, lb_json_child(view, page), page, NULL, NULL);
    return view;
}
