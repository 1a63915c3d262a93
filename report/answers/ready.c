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

static const struct {
    const char *name, *words;
} presences[] = {
    [LB_LANE_RAN] = {"ran", "ran"},
    [LB_LANE_MISSING] = {"missing", "missing"},
    [LB_LANE_NOT_DUE] = {"not-due", "not due"},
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

static json_t *remedies_json(const LbGate *gate)
{
    json_t *sections = json_array();
    LB_EACH (const LbRemedy, remedy, gate->remedies)
        lb_json_add_text(sections, remedy->text);
    return sections;
}

char *lb_remedies_text(const LbGate *gate, size_t most_tests)
{
    g_autoptr(LbStrings) sections = lb_strings_new();
    size_t tests = 0;
    LB_EACH (const LbRemedy, remedy, gate->remedies) {
        lb_strings_add(sections, remedy->text);
        tests += remedy->tests;
    }
    return sections->len && (!most_tests || tests <= most_tests)
               ? lb_strings_join(sections, "\n", 0)
               : NULL;
}

static void name_lanes(LbStrings *clauses, const LbStrings *lanes, const char *words)
{
    g_autofree char *names = lb_strings_join(lanes, ", ", 4);
    if (lanes->len)
        lb_strings_printf(clauses, "%s %s", names, words);
}

static void name_absent(LbStrings *clauses, const GPtrArray *roster, LbPresence presence)
{
    g_autoptr(LbStrings) lanes = lb_strings_new();
    LB_EACH (const LbAttendance, one, roster)
        lb_strings_add(lanes, one->presence == presence ? one->lane : NULL);
    name_lanes(clauses, lanes, presences[presence].words);
}

char *lb_roster_text(const GPtrArray *roster)
{
    int64_t counts[G_N_ELEMENTS(presences)] = {0}, broken = 0;
    g_autoptr(LbStrings) empty = lb_strings_new();
    LB_EACH (const LbAttendance, one, roster) {
        counts[one->empty ? LB_LANE_MISSING : one->presence]++;
        broken += one->broken && !one->empty;
        lb_strings_add(empty, one->empty ? one->lane : NULL);
    }
    g_autoptr(LbStrings) asides = lb_strings_new();
    if (broken)
        lb_strings_printf(asides, "%s broken", lb_number(broken).text);
    name_lanes(asides, empty, "left no results");
    name_absent(asides, roster, LB_LANE_MISSING);
    name_absent(asides, roster, LB_LANE_NOT_DUE);
    g_autofree char *aside = lb_strings_join(asides, "; ", 0);
    return g_strdup_printf("%s of %s reported%s%s%s", lb_number(counts[LB_LANE_RAN]).text,
                           lb_count(counts[LB_LANE_RAN] + counts[LB_LANE_MISSING], "lane").text,
                           *aside ? " (" : "", aside, *aside ? ")" : "");
}

json_t *lb_acceptance_json(const LbAcceptance *accepted)
{
    return json_pack("{s:s, s:s, s:s, s:I}", "name", accepted->name, "reason", accepted->reason,
                     "date", lb_date_day(accepted->date).text, "closed",
                     (json_int_t)accepted->closed);
}

static json_t *gate_json(const LbGate *gate)
{
    return json_pack("{s:s, s:s, s:s?, s:o, s:o, s:o, s:o, s:o, s:I, s:s?, s:o}", "name",
                     gate->name, "title", gate->title, "lane", gate->lane, "passed",
                     lb_truth_json(gate->passed), "limit", measure_json(gate->limit), "value",
                     measure_json(gate->value), "tests", lb_strings_json(gate->tests), "details",
                     lb_strings_json(gate->details), "waived", (json_int_t)gate->waived, "advice",
                     gate->advice, "sections", remedies_json(gate));
}

json_t *lb_waiver_json(const LbWaiverSummary *waiver)
{
    return json_pack("{s:s, s:s, s:s, s:s?, s:s}", "name", waiver->name, "state",
                     waiver_states[waiver->state], "reason", waiver->reason, "tracker",
                     waiver->tracker, "expires", lb_date_day(waiver->expires).text);
}

char *lb_passed_over_text(const LbPassedOver *passed_over, size_t most)
{
    g_autoptr(LbStrings) names = lb_strings_new();
    LB_EACH (const LbPassedOverFile, file, passed_over->files)
        if (names->len < most)
            lb_strings_printf(names, "%s%s%s", file->lane ? file->lane : "", file->lane ? "/" : "",
                              file->name);
    if (!names->len)
        return NULL;
    g_autofree char *list = lb_strings_join(names, ", ", 0);
    int64_t more = passed_over->files->len - names->len + passed_over->unlisted;
    return more ? g_strdup_printf("%s and %s more", list, lb_number(more).text)
                : g_steal_pointer(&list);
}

static json_t *passed_over_json(const LbPassedOver *passed_over)
{
    json_t *files = json_array();
    LB_EACH (const LbPassedOverFile, file, passed_over->files)
        json_array_append_new(files, json_pack("{s:s?, s:s, s:s?}", "lane", file->lane, "file",
                                               file->name, "format", file->format));
    return files;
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
    json_t *accepted = lb_json_list(json, "accepted"), *lanes = lb_json_list(json, "lanes");
    LB_EACH (const LbAcceptance, one, answer->accepted)
        json_array_append_new(accepted, lb_acceptance_json(one));
    LB_EACH (const LbAttendance, one, answer->roster)
        json_array_append_new(lanes, json_pack("{s:s, s:s, s:s?}", "name", one->lane, "state",
                                               presences[one->presence].name, "why", one->why));
    json_object_set_new(json, "passed_over", passed_over_json(&answer->passed_over));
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
    g_autofree char *sections = lb_remedies_text(gate, lb_document_limit(document, 30));
    if (gate->remedies->len)
        lb_paragraph(document, LB_FAINT, "%s",
                     sections
                         ? "To let it through, add this to litboard.ini and fill it in:"
                         : "--all prints the sections of litboard.ini that would let it through.");
    if (sections)
        lb_verbatim(document, sections);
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
    g_autofree char *roster = lb_roster_text(answer->roster);
    lb_paragraph(document, LB_PLAIN, "%s.", roster);
    lb_table_start(document, "gate,result,value,limit,waived");
    LB_EACH (const LbGate, gate, answer->gates)
        add_gate_row(document, gate);
    lb_table_end(document);
    LB_EACH (const LbGate, gate, answer->gates)
        add_gate_details(document, gate);
    add_waivers(document, answer->waivers);
    if (answer->accepted->len)
        lb_heading(document, LB_PLAIN, "Accepted");
    LB_EACH (const LbAcceptance, one, answer->accepted)
        lb_item(document, 0, LB_PLAIN, one->name, "%s, on %s: %s",
                lb_count(one->closed, "loss").text, lb_date_day(one->date).text, one->reason);
    g_autofree char *passed_over = lb_passed_over_text(&answer->passed_over, 10);
    if (passed_over) {
        lb_heading(document, LB_PLAIN, "Files passed over");
        lb_item(document, 0, LB_PLAIN, "not read", "%s", passed_over);
    }
}

static void sheet(LbDocument *document, json_t *answer)
{
    lb_table_of(document, json_object_get(answer, "gates"),
                "name,lane,passed,limit,value,waived,tests");
}

const LbForm lb_ready_form = {.json = ready_json,
                              .layout = ready_layout,
                              .sheet = sheet,
                              .free = (GDestroyNotify)lb_ready_answer_free};
