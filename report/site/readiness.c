#include "report/site/pages.h"

#include "report/answers/ready.h"
#include "report/site/lane_cards.h"
#include "report/site/links.h"
#include "report/site/lists.h"
#include "report/site/tone.h"

enum { MOST_DETAILS = 100 };

static const LbListForm detail_list = {"details", "line", "Evidence", lb_list_text_cell,
                                       lb_list_text_view};

static json_t *gate_view(const LbSite *site, const LbGate *gate)
{
    g_autofree char *title = lb_gate_title(gate);
    g_autofree char *value = lb_measure_text(gate->value);
    g_autofree char *limit = lb_measure_text(gate->limit);
    json_t *view = json_pack("{s:s, s:s, s:s, s:s, s:s, s:I, s:s?, s:b}", "title", title, "word",
                             lb_gate_word(gate), "tone", lb_tone_class(lb_gate_tone(gate)), "value",
                             value, "limit", limit, "waived", (json_int_t)gate->waived, "advice",
                             gate->advice, "has_details", gate->details->len || gate->advice);
    g_autofree char *sections = lb_remedies_text(gate, MOST_DETAILS);
    lb_json_set_text(view, "sections", sections);
    lb_view_set_list(site, view, &lb_test_list, title, gate->tests, MOST_DETAILS);
    lb_json_set_int(view, "test_count", gate->tests->len);
    lb_json_set_text(view, "test_words", lb_count(gate->tests->len, "test").text);
    lb_view_take_href(view, "href",
                      gate->tests->len ? lb_list_href(site, &lb_test_list, title, gate->tests)
                                       : NULL);
    lb_view_set_list(site, view, &detail_list, title, gate->details, MOST_DETAILS);
    return view;
}

json_t *lb_readiness_view(const LbSite *site)
{
    const LbReadyAnswer *ready = site->ready;
    json_t *view =
        json_pack("{s:s?, s:[], s:b, s:o, s:[]}", "against", ready->against, "waivers",
                  "has_waivers", ready->waivers->len > 0, "lanes", lb_lane_cards(site), "gates");
    LB_EACH (const LbGate, gate, ready->gates)
        json_array_append_new(lb_json_list(view, "gates"), gate_view(site, gate));
    lb_json_set_flag(view, "has_accepted", ready->accepted->len > 0);
    LB_EACH (const LbAcceptance, one, ready->accepted)
        json_array_append_new(lb_json_list(view, "accepted"), lb_acceptance_json(one));
    LB_EACH (const LbWaiverSummary, waiver, ready->waivers) {
        json_t *row = lb_waiver_json(waiver);
        lb_json_set_text(row, "tracker_url", lb_web_url(waiver->tracker));
        json_array_append_new(lb_json_list(view, "waivers"), row);
    }
    g_autofree char *passed_over = lb_passed_over_text(&ready->passed_over, MOST_DETAILS);
    lb_json_set_text(view, "passed_over", passed_over);
    return view;
}
