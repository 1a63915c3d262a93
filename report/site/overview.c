#include "report/site/pages.h"

#include "report/site/headline.h"
#include "report/site/lane_cards.h"
#include "report/site/links.h"
#include "report/site/parts.h"

enum { MOST_CAUSES = 8, MOST_CHANGES = 10, MOST_FINDINGS = 8, MOST_OLD = 30 };

static void add_causes(const LbSite *site, json_t *view)
{
    bool has_past = site->history->build->position > 0;
    json_t *fresh = lb_json_list(view, "causes"), *old = lb_json_list(view, "old_causes");
    int64_t fresh_count = 0, old_count = 0;
    LB_EACH (const LbCause, cause, site->diff->causes) {
        /* A lane's first run has no past, so its failures are news too. */
        bool is_news = false;
        LB_EACH (const LbFailure, failure, cause->failures)
            is_news |= failure->is_new != LB_FALSE;
        if (is_news ? fresh_count++ < MOST_CAUSES : old_count++ < MOST_OLD)
            json_array_append_new(is_news ? fresh : old, lb_cause_view(site, cause));
    }
    lb_json_set_text(view, "causes_title", has_past ? "New failures" : "Failures");
    lb_json_set_int(view, "causes_more", MAX(fresh_count - MOST_CAUSES, 0));
    lb_json_set_int(view, "old_cause_count", old_count);
}

static int compare_new_first(const void *a, const void *b)
{
    return LB_ORDER((*(LbFinding *const *)b)->is_new, (*(LbFinding *const *)a)->is_new);
}

static void add_findings(const LbSite *site, json_t *view)
{
    json_t *alarms = lb_json_list(view, "alarms"), *top = lb_json_list(view, "findings"),
           *old = lb_json_list(view, "old_findings");
    int64_t old_count = 0, unshown = 0;
    g_autoptr(GPtrArray) findings = g_ptr_array_new();
    g_ptr_array_extend(findings, site->audit->findings, NULL, NULL);
    g_ptr_array_sort(findings, compare_new_first);
    LB_EACH (const LbFinding, finding, findings) {
        if (finding->waived)
            continue;
        /* An error is never old news. */
        bool pressing = finding->is_new || finding->severity == LB_SEVERITY_ERROR;
        json_t *list = pressing ? top : old;
        if (g_str_has_prefix(finding->rule, "lane-"))
            list = alarms;
        bool fits =
            list == alarms || json_array_size(list) < (list == top ? MOST_FINDINGS : MOST_OLD);
        if (fits)
            json_array_append_new(list, lb_finding_view(site, finding));
        old_count += list == old;
        unshown += list == top && !fits;
    }
    lb_json_set_int(view, "findings_more", unshown);
    lb_json_set_int(view, "old_finding_count", old_count);
}

json_t *lb_overview_view(const LbSite *site)
{
    json_t *view = json_pack("{s:o, s:o, s:[], s:[]}", "headline", lb_headline_view(site), "lanes",
                             lb_lane_cards(site), "losses", "charts");
    add_causes(site, view);
    add_findings(site, view);
    for (LbFate fate = LB_SILENCED; fate <= LB_REMOVED; fate++)
        json_array_append_new(lb_json_list(view, "losses"),
                              lb_change_group_view(site, site->diff, fate, MOST_CHANGES));
    json_array_append_new(lb_json_list(view, "charts"), lb_news_chart(site));
    json_array_append_new(lb_json_list(view, "charts"),
                          lb_site_chart(site, "executed,failed,unsupported", NULL));
    lb_json_set_flag(view, "has_past", site->history->build->position);
    lb_json_set_flag(view, "has_causes", lb_json_count(view, "causes"));
    lb_json_set_flag(view, "has_losses", lb_json_count(view, "losses"));
    LB_EACH_STRING (page, ((const char *const[]){"changes", "coverage", "trends", NULL}))
        lb_view_set_href(site, lb_json_child(view, page), page, NULL, NULL);
    return view;
}
