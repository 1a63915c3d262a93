#include "report/site/pages.h"

enum { MOST_CAUSES = 8, MOST_CHANGES = 10, MOST_FINDINGS = 8, MOST_OLD = 30 };

static void add_lane_clause(const LbSite *site, json_t *clauses)
{
    int64_t reported = site->window->columns->len, expected = reported, broken = 0;
    LB_EACH (const LbLane, lane, site->history->lanes)
        expected += lane->overdue;
    LB_EACH (const LbColumn, column, site->window->columns) {
        bool empty =
            column->entry->trust.fault && !column->run->tests && !column->run->unnamed_tests;
        reported -= empty;
        broken += column->entry->trust.fault && !empty;
    }
    g_autofree char *aside =
        broken ? g_strdup_printf(", %s broken", lb_number(broken).text) : g_strdup("");
    lb_json_add_printf(clauses, "%s of %s reported%s", lb_number(reported).text,
                       lb_count(expected, "lane").text, aside);
}

static void add_failure_clause(const LbSite *site, json_t *clauses)
{
    const json_t *causes = json_object_get(site->diff, "causes");
    bool only_new = lb_json_flag(json_array_get(causes, 0), "new"), any_known = false;
    int64_t failures = 0, distinct = 0;
    LB_EACH_JSON (cause, causes) {
        if (only_new && !lb_json_flag(cause, "new"))
            break;
        distinct++;
        any_known |= lb_json_flag(cause, "known");
        LB_EACH_JSON (failure, json_object_get(cause, "failures"))
            failures += !only_new || lb_json_flag(failure, "new");
    }
    bool compared = json_object_size(json_object_get(site->diff, "lanes"));
    if (failures)
        lb_json_add_printf(clauses, "%s%s%s%s",
                           lb_count(failures, only_new ? "new failure" : "failure").text,
                           any_known ? " from " : " with no error text",
                           any_known ? lb_count(distinct, "cause").text : "",
                           compared && !only_new ? ", none new" : "");
    else
        lb_json_add_text(clauses, "no failures");
}

char *lb_headline(const LbSite *site)
{
    json_auto_t *clauses = json_array();
    json_auto_t *stopped = json_array();
    add_lane_clause(site, clauses);
    add_failure_clause(site, clauses);
    LB_EACH_JSON (change, json_object_get(site->diff, "changes"))
        if (lb_same(lb_json_text(change, "kind"), "lost") ||
            lb_same(lb_json_text(change, "kind"), "silenced"))
            json_array_append(stopped, json_object_get(change, "test"));
    lb_json_sort_texts(stopped);
    if (json_array_size(stopped))
        lb_json_add_printf(clauses, "%s stopped running",
                           lb_count((int64_t)json_array_size(stopped), "test").text);
    else if (site->audit->never_ran->len)
        lb_json_add_printf(clauses, "%s of %s ran nowhere",
                           lb_number(site->audit->never_ran->len).text,
                           lb_count(site->window->tests->len, "test").text);
    return lb_json_join(clauses, "; ", 0);
}

static void add_causes(const LbSite *site, json_t *view)
{
    bool has_past = site->history->build->position > 0;
    json_t *fresh = lb_json_list(view, "causes"), *old = lb_json_list(view, "old_causes");
    int64_t fresh_count = 0, old_count = 0;
    LB_EACH_JSON (cause, json_object_get(site->diff, "causes")) {
        /* A lane's first run has no past, so its failures are news too. */
        bool is_news = lb_json_flag(cause, "new");
        LB_EACH_JSON (failure, json_object_get(cause, "failures"))
            is_news |= json_is_null(json_object_get(failure, "new"));
        if (is_news ? fresh_count++ < MOST_CAUSES : old_count++ < MOST_OLD)
            json_array_append_new(is_news ? fresh : old, lb_cause_view(site, cause));
    }
    lb_json_set_text(view, "causes_title", has_past ? "New failures" : "Failures");
    lb_json_set_int(view, "causes_more", MAX(fresh_count - MOST_CAUSES, 0));
    lb_json_set_int(view, "old_cause_count", old_count);
}

static void add_findings(const LbSite *site, json_t *view)
{
    json_t *alarms = lb_json_list(view, "alarms"), *top = lb_json_list(view, "findings"),
           *old = lb_json_list(view, "old_findings");
    int64_t old_count = 0, unshown = 0;
    LB_EACH (const LbFinding, finding, site->audit->findings) {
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
    json_t *view = json_pack("{s:s, s:O, s:[], s:[]}", "headline", site->headline, "lanes",
                             site->lanes, "losses", "charts");
    add_causes(site, view);
    add_findings(site, view);
    for (const LbChangeKind *kind = lb_change_kinds; kind->kind; kind++)
        if (lb_same(kind->kind, "silenced") || lb_same(kind->kind, "lost"))
            json_array_append_new(lb_json_list(view, "losses"),
                                  lb_change_group_view(site, kind, MOST_CHANGES));
    json_array_append_new(lb_json_list(view, "charts"),
                          lb_site_chart(site, "executed,failed,unsupported", NULL));
    json_array_append_new(lb_json_list(view, "charts"), lb_site_chart(site, "executed", "*"));
    lb_json_set_flag(view, "has_causes", lb_json_count(view, "causes"));
    lb_json_set_flag(view, "has_losses", lb_json_count(view, "losses"));
    LB_EACH_STRING (page, ((const char *const[]){"changes", "coverage", "trends", NULL}))
        lb_view_set_href(site, lb_json_child(view, page), page, NULL, NULL);
    return view;
}
