#include "report/site/pages.h"

enum { MOST_DETAILS = 100 };

json_t *lb_verdict_view(const LbSite *site)
{
    const char *verdict = lb_json_text(site->ready, "verdict");
    json_auto_t *reasons = json_array();
    LB_EACH_JSON (gate, json_object_get(site->ready, "gates")) {
        g_autofree char *title = lb_gate_title(gate);
        g_autofree char *value = lb_value_text(json_object_get(gate, "value"));
        if (lb_same(lb_json_text(gate, "name"), "expectations") && lb_json_count(gate, "details"))
            lb_json_add_printf(
                reasons, "%s: %s", title,
                json_string_value(json_array_get(json_object_get(gate, "details"), 0)));
        else if (!json_is_true(json_object_get(gate, "passed")))
            lb_json_add_printf(reasons, "%s: %s", title, value);
    }
    g_autofree char *summary = lb_json_join(reasons, " · ", 0);
    json_t *view = json_pack("{s:s, s:s, s:s}", "words", lb_verdict_words(site->ready), "tone",
                             lb_same(verdict, "ready")       ? "good"
                             : lb_same(verdict, "not-ready") ? "bad"
                                                             : "caution",
                             "reasons", *summary ? summary : "Every gate passed");
    lb_view_set_href(site, view, "readiness", NULL, NULL);
    return view;
}

static json_t *gate_view(const json_t *gate)
{
    const char *word = lb_gate_word(gate);
    g_autofree char *title = lb_gate_title(gate);
    g_autofree char *value = lb_value_text(json_object_get(gate, "value"));
    g_autofree char *limit = lb_value_text(json_object_get(gate, "limit"));
    json_t *view =
        json_pack("{s:s, s:s, s:s, s:s, s:s, s:O, s:O, s:b}", "title", title, "word", word, "tone",
                  lb_same(word, "pass")   ? "good"
                  : lb_same(word, "FAIL") ? "bad"
                  : lb_same(word, "info") ? "neutral"
                                          : "caution",
                  "value", value, "limit", limit, "waived", json_object_get(gate, "waived"),
                  "advice", json_object_get(gate, "advice"), "has_details",
                  lb_json_count(gate, "details") || lb_json_text(gate, "advice"));
    lb_view_set_capped(view, "details", json_object_get(gate, "details"), MOST_DETAILS);
    return view;
}

json_t *lb_readiness_view(const LbSite *site)
{
    json_t *waivers = json_object_get(site->ready, "waivers");
    json_t *view = json_pack(
        "{s:O, s:O, s:b, s:O, s:[]}", "against", json_object_get(site->ready, "against"), "waivers",
        waivers, "has_waivers", json_array_size(waivers) > 0, "lanes", site->lanes, "gates");
    LB_EACH_JSON (gate, json_object_get(site->ready, "gates"))
        json_array_append_new(lb_json_list(view, "gates"), gate_view(gate));
    LB_EACH_JSON (waiver, waivers)
        lb_json_set_text(waiver, "tracker_url", lb_web_url(lb_json_text(waiver, "tracker")));
    return view;
}
