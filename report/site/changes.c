#include "report/site/pages.h"

#include "audit/fleet/environment.h"

enum { MOST_CHANGES = 300, MOST_CAUSES = 100 };

static json_t *comparison_view(const LbSite *site, const char *name, const json_t *lane)
{
    json_auto_t *rest = json_copy((json_t *)lane);
    json_object_del(rest, "revisions");
    g_autofree char *others = lb_environment_text(rest);
    json_t *view = json_pack("{s:s, s:O, s:s, s:O, s:[]}", "lane", name, "against",
                             json_object_get(lane, "against"), "environment", others, "broken",
                             json_object_get(lane, "broken"), "ranges");
    LB_EACH_JSON (range, json_object_get(lane, "revisions")) {
        json_auto_t *alone = json_pack("{s:[O]}", "revisions", range);
        g_autofree char *text = lb_environment_text(alone);
        const char *from = lb_json_text(range, "from"), *to = lb_json_text(range, "to");
        g_autofree char *url =
            from && to ? lb_configured_url(site, "compare", lb_json_text(range, "repository"),
                                           (const char *const[]){"from", from, "to", to, NULL})
                       : NULL;
        if (*text)
            json_array_append_new(lb_json_list(view, "ranges"),
                                  json_pack("{s:s, s:s?}", "text", text, "url", url));
    }
    return view;
}

json_t *lb_changes_view(const LbSite *site)
{
    json_t *view = json_pack("{s:[], s:[], s:[], s:[]}", "groups", "comparisons", "not_compared",
                             "causes"),
           *lane;
    const char *name;
    for (const LbChangeKind *kind = lb_change_kinds; kind->kind; kind++)
        json_array_append_new(lb_json_list(view, "groups"),
                              lb_change_group_view(site, kind, MOST_CHANGES));
    json_object_foreach (json_object_get(site->diff, "lanes"), name, lane)
        json_array_append_new(lb_json_list(view, "comparisons"), comparison_view(site, name, lane));
    json_object_foreach (json_object_get(site->diff, "not_compared"), name, lane)
        json_array_append_new(lb_json_list(view, "not_compared"),
                              json_pack("{s:s, s:O}", "lane", name, "why", lane));
    lb_view_set_capped(view, "all_causes", json_object_get(site->diff, "causes"), MOST_CAUSES);
    LB_EACH_JSON (cause, json_object_get(view, "all_causes"))
        json_array_append_new(lb_json_list(view, "causes"), lb_cause_view(site, cause));
    lb_view_set_capped(view, "flaky", json_object_get(site->diff, "flaky"), MOST_CHANGES);
    LB_EACH_JSON (test, json_object_get(view, "flaky"))
        lb_view_set_href(site, test, "test", "name", lb_json_text(test, "test"));
    lb_json_set_flag(view, "compared", lb_json_count(view, "comparisons"));
    lb_json_set_flag(view, "has_causes", lb_json_count(view, "causes"));
    lb_json_set_flag(view, "has_flaky", lb_json_count(view, "flaky"));
    return view;
}
