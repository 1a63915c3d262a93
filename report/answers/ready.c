#include "report/answers/ready.h"

const char *lb_verdict_words(const json_t *ready)
{
    const char *verdict = lb_json_text(ready, "verdict");
    return lb_same(verdict, "ready")       ? "READY"
           : lb_same(verdict, "not-ready") ? "NOT READY"
                                           : "INSUFFICIENT EVIDENCE";
}

const char *lb_gate_word(const json_t *gate)
{
    const json_t *passed = json_object_get(gate, "passed");
    if (json_is_true(passed))
        return json_is_null(json_object_get(gate, "limit")) ? "info" : "pass";
    return json_is_false(passed) ? "FAIL" : "unknown";
}

char *lb_gate_title(const json_t *gate)
{
    return g_strjoin(" on ", lb_json_text(gate, "title"), lb_json_text(gate, "lane"), NULL);
}

static LbTone gate_tone(const json_t *gate)
{
    const char *word = lb_gate_word(gate);
    return lb_same(word, "FAIL")      ? LB_BAD
           : lb_same(word, "unknown") ? LB_CAUTION
           : lb_same(word, "pass")    ? LB_GOOD
                                      : LB_FAINT;
}

static void layout(LbDocument *document, const void *data)
{
    json_t *answer = (json_t *)data;
    const char *verdict = lb_json_text(answer, "verdict"),
               *against = lb_json_text(answer, "against");
    lb_heading(document,
               lb_same(verdict, "ready")       ? LB_GOOD
               : lb_same(verdict, "not-ready") ? LB_BAD
                                               : LB_CAUTION,
               "%s: %s %s%s%s", lb_verdict_words(answer), lb_json_text(answer, "branch"),
               lb_json_text(answer, "build"), against ? ", against " : "", against ? against : "");
    lb_table_start(document, "gate,result,value,limit,waived");
    LB_EACH_JSON (gate, json_object_get(answer, "gates")) {
        g_autofree char *title = lb_gate_title(gate);
        lb_cell(document, LB_PLAIN, title);
        lb_cell(document, gate_tone(gate), lb_gate_word(gate));
        lb_cells_of(document, gate, "value,limit");
        lb_cell(document, LB_PLAIN,
                lb_json_int(gate, "waived") ? lb_number(lb_json_int(gate, "waived")).text : "");
    }
    lb_table_end(document);
    LB_EACH_JSON (gate, json_object_get(answer, "gates")) {
        g_autofree char *title = lb_gate_title(gate);
        if (!lb_json_count(gate, "details") && !lb_json_text(gate, "advice"))
            continue;
        lb_heading(document, gate_tone(gate) == LB_FAINT ? LB_PLAIN : gate_tone(gate), "%s", title);
        lb_items(document, 0, LB_PLAIN, json_object_get(gate, "details"),
                 json_is_true(json_object_get(gate, "passed")) ? 5 : 20);
        if (lb_json_text(gate, "advice"))
            lb_item(document, 0, LB_STRONG, "to settle it", "%s", lb_json_text(gate, "advice"));
    }
    if (lb_json_count(answer, "waivers"))
        lb_heading(document, LB_PLAIN, "Waivers");
    LB_EACH_JSON (waiver, json_object_get(answer, "waivers")) {
        const char *state = lb_json_text(waiver, "state"),
                   *tracker = lb_json_text(waiver, "tracker");
        lb_item(document, 0, lb_same(state, "used") ? LB_PLAIN : LB_CAUTION, state,
                "%s, until %s: %s%s%s", lb_json_text(waiver, "name"),
                lb_json_text(waiver, "expires"), lb_json_text(waiver, "reason"),
                tracker ? "; " : "", tracker ? tracker : "");
    }
}

static void sheet(LbDocument *document, json_t *answer)
{
    static const char keys[] = "name,lane,passed,limit,value,waived,tests";
    lb_table_start(document, keys);
    LB_EACH_JSON (gate, json_object_get(answer, "gates"))
        lb_cells_of(document, gate, keys);
    lb_table_end(document);
}

static json_t *to_json(const void *answer)
{
    return json_incref((json_t *)answer);
}

static void free_answer(void *answer)
{
    json_decref(answer);
}

const LbForm lb_ready_form = {to_json, layout, sheet, NULL, free_answer};
