#include "report/site/pages.h"

enum { MOST_FINDINGS = 1000 };

static json_t *feature_row(const LbSite *site, const LbFeature *feature)
{
    json_t *row = lb_feature_json(site->audit->lanes, feature), *cells = lb_json_list(row, "cells");
    lb_view_set_href(site, row, "matrix", "feature", feature->name);
    lb_json_set_text(row, "tone",
                     feature->state == LB_FEATURE_NEVER ? (feature->required ? "bad" : "caution")
                     : feature->state == LB_FEATURE_UNKNOWN || feature->only_guards ? "neutral"
                                                                                    : "good");
    for (size_t i = 0; i < site->window->columns->len; i++) {
        bool counted = feature->has[i] == LB_TRUE || feature->exercised[i];
        const char *look = feature->exercised[i]         ? "exercised"
                           : counted                     ? (feature->needs->len ? "idle" : "has")
                           : feature->has[i] == LB_FALSE ? "lacks"
                                                         : "unknown";
        const char *words = !counted ? (feature->has[i] == LB_FALSE ? "–" : "?") : "has it";
        json_array_append_new(cells, json_pack("{s:s, s:s}", "look", look, "text",
                                               counted && feature->needs->len
                                                   ? lb_number(feature->exercised[i]).text
                                                   : words));
    }
    return row;
}

static int compare_rows(const json_t *a, const json_t *b)
{
    int order = LB_ORDER(lb_json_flag(b, "required"), lb_json_flag(a, "required"));
    order = order ? order
                  : LB_ORDER(lb_same(lb_json_text(a, "state"), "exercised"),
                             lb_same(lb_json_text(b, "state"), "exercised"));
    return order ? order : LB_ORDER(lb_json_int(b, "tests"), lb_json_int(a, "tests"));
}

json_t *lb_coverage_view(const LbSite *site)
{
    json_t *view =
        json_pack("{s:o, s:o, s:{s:[]}, s:{s:[]}, s:[]}", "lane_names",
                  lb_strings_json(site->audit->lanes), "not_checked",
                  lb_unchecked_json(site->audit), "needed", "rows", "other", "rows", "findings");
    LB_EACH (const LbFeature, feature, site->features)
        json_array_append_new(
            lb_json_list(
                lb_json_child(view, feature->needs->len || feature->required ? "needed" : "other"),
                "rows"),
            feature_row(site, feature));
    lb_json_sort(lb_json_list(lb_json_child(view, "needed"), "rows"), compare_rows);
    LB_EACH_SHOWN (const LbFinding, finding, site->audit->findings, view, "findings", MOST_FINDINGS)
        json_array_append_new(lb_json_list(view, "findings"), lb_finding_view(site, finding));
    lb_json_set_int(view, "needed_count",
                    (int64_t)lb_json_count(json_object_get(view, "needed"), "rows"));
    lb_json_set_int(view, "other_count",
                    (int64_t)lb_json_count(json_object_get(view, "other"), "rows"));
    lb_json_set_int(view, "finding_count", site->audit->findings->len);
    lb_json_set_flag(view, "has_unchecked", lb_json_count(view, "not_checked"));
    lb_json_set_int(view, "never_ran", site->audit->never_ran->len);
    lb_json_set_text(view, "test_count", lb_count(site->window->tests->len, "test").text);
    lb_view_set_href(site, view, "matrix", "show", "nowhere");
    return view;
}
