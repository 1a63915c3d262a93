#include "report/answers/ready.h"

#include "core/base/date.h"

static const struct {
    const char *name, *words;
    LbTone tone;
} verdicts[] = {
    [LB_NOT_READY] = {"not-ready", "NOT READY", LB_BAD},
    [LB_INSUFFICIENT_EVIDENCE] = {"insufficient-evidence", "INSUFFICIENT EVIDENCE", LB_CAUTION},
    [LB_READY] = {"ready", "READY", LB_GOOD},
};

static const char *const waiver_states[] = {"used", "unused", "expired"};

const char *lb_verdict_words(LbVerdict verdict)
{
    return verdicts[verdict].words;
}

LbTone lb_verdict_tone(LbVerdict verdict)
{
    return verdicts[verdict].tone;
}

const char *lb_gate_word(const LbGate *gate)
{
    static const char *const words[] = {
        [LB_FALSE] = "FAIL", [LB_UNKNOWN] = "unknown", [LB_TRUE] = "pass"};
    return gate->limit.kind ? words[gate->passed] : "info";
}

LbTone lb_gate_tone(const LbGate *gate)
{
    static const LbTone tones[] = {
        [LB_FALSE] = LB_BAD, [LB_UNKNOWN] = LB_CAUTION, [LB_TRUE] = LB_GOOD};
    return gate->limit.kind ? tones[gate->passed] : LB_FAINT;
}

char *lb_gate_title(const LbGate *gate)
{
    return g_strjoin(" on ", gate->title, gate->lane, NULL);
}

static json_t *measure_json(LbMeasure measure)
{
    switch (measure.kind) {
    case LB_MEASURE_COUNT:
        return json_integer((json_int_t)measure.number);
    case LB_MEASURE_PERCENT:
        return json_real(measure.number);
    case LB_MEASURE_WORDS:
        return json_string(measure.words);
    default:
        return json_null();
    }
}

char *lb_measure_text(LbMeasure measure)
{
    json_auto_t *value = measure_json(measure);
    return lb_value_text(value);
}

static json_t *gate_json(const LbGate *gate)
{
    return json_pack("{s:s, s:s, s:s?, s:o, s:o, s:o, s:o, s:o, s:I, s:s?}", "name", gate->name,
                     "title", gate->title, "lane", gate->lane, "passed",
                     lb_truth_json(gate->passed), "limit", measure_json(gate->limit), "value",
                     measure_json(gate->value), "tests", lb_strings_json(gate->tests), "details",
                     lb_strings_json(gate->details), "waived", (json_int_t)gate->waived, "advice",
                     gate->advice);
}

json_t *lb_waiver_json(const LbWaiverSummary *waiver)
{
    return json_pack("{s:s, s:s, s:s, s:s?, s:s}", "name", waiver->name, "state",
                     waiver_states[waiver->state], "reason", waiver->reason, "tracker",
                     waiver->tracker, "expires", lb_date_day(waiver->expires).text);
}

static json_t *ready_json(const void *data)
{
    const LbReadyAnswer *answer = data;
    json_t *json =
        json_pack("{s:s, s:s, s:s, s:s?, s:s, s:[], s:[]}", "branch", answer->branch, "build",
                  answer->build, "date", lb_date_day(answer->date).text, "against", answer->against,
                  "verdict", verdicts[answer->verdict].name, "gates", "waivers");
    LB_EACH (const LbGate, gate, answer->gates)
        json_array_append_new(lb_json_list(json, "gates"), gate_json(gate));
    LB_EACH (const LbWaiverSummary, waiver, answer->waivers)
        json_array_append_new(lb_json_list(json, "waivers"), lb_waiver_json(waiver));
    json_object_set_new(json, "warnings", lb_strings_json(answer->warnings));
    return json;
}

static void add_gate_row(LbDocument *document, const LbGate *gate)
{
    g_autofree char *title = lb_gate_title(gate);
    g_autofree char *value = lb_measure_text(gate->value);
    g_autofree char *limit = lb_measure_text(gate->limit);
    lb_cell(document, LB_PLAIN, title);
    lb_cell(document, lb_gate_tone(gate), lb_gate_word(gate));
    lb_cell(document, LB_PLAIN, value);
    lb_cell(document, LB_PLAIN, limit);
    lb_cell(document, LB_PLAIN, gate->waived ? lb_number(gate->waived).text : "");
}

static void add_gate_details(LbDocument *document, const LbGate *gate)
{
    if (!gate->details->len && !gate->advice)
        return;
    g_autofree char *title = lb_gate_title(gate);
    lb_heading(document, gate->limit.kind ? lb_gate_tone(gate) : LB_PLAIN, "%s", title);
    lb_lines(document, 0, LB_PLAIN, gate->details, gate->passed == LB_TRUE ? 5 : 20);
    if (gate->advice)
        lb_item(document, 0, LB_STRONG, "to settle it", "%s", gate->advice);
}

static void add_waivers(LbDocument *document, const GPtrArray *waivers)
{
    if (waivers->len)
        lb_heading(document, LB_PLAIN, "Waivers");
    LB_EACH (const LbWaiverSummary, waiver, waivers)
        lb_item(document, 0, waiver->state == LB_WAIVER_USED ? LB_PLAIN : LB_CAUTION,
                waiver_states[waiver->state], "%s, until %s: %s%s%s", waiver->name,
                lb_date_day(waiver->expires).text, waiver->reason, waiver->tracker ? "; " : "",
                waiver->tracker ? waiver->tracker : "");
}

static void ready_layout(LbDocument *document, const void *data)
{
    const LbReadyAnswer *answer = data;
    lb_heading(document, lb_verdict_tone(answer->verdict), "%s: %s %s%s%s",
               lb_verdict_words(answer->verdict), answer->branch, answer->build,
               answer->against ? ", against " : "", answer->against ? answer->against : "");
    /* Markdown is read far from standard error, which has had them already. */
    LB_EACH (const char, warning, document->format == LB_AS_MARKDOWN ? answer->warnings : NULL)
        lb_paragraph(document, LB_CAUTION, "Warning: %s.", warning);
    lb_table_start(document, "gate,result,value,limit,waived");
    LB_EACH (const LbGate, gate, answer->gates)
        add_gate_row(document, gate);
    lb_table_end(document);
    LB_EACH (const LbGate, gate, answer->gates)
        add_gate_details(document, gate);
    add_waivers(document, answer->waivers);
}

static void sheet(LbDocument *document, json_t *answer)
{
    static const char keys[] = "name,lane,passed,limit,value,waived,tests";
    lb_table_start(document, keys);
    LB_EACH_JSON (gate, json_object_get(answer, "gates"))
        lb_cells_of(document, gate, keys);
    lb_table_end(document);
}

const LbForm lb_ready_form = {ready_json, ready_layout, sheet, NULL,
                              (GDestroyNotify)lb_ready_answer_free};
