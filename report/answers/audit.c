#include "report/answers/layouts.h"

enum { FIRST_SCREEN = 20 };

static LbTone severity_tone(const json_t *finding)
{
    const char *severity = lb_json_text(finding, "severity");
    return lb_json_flag(finding, "waived") || lb_same(severity, "note") ? LB_FAINT
           : lb_same(severity, "error")                                 ? LB_BAD
                                                                        : LB_CAUTION;
}

/* The first few of each rule have their places first, so that one busy rule hides no other. */
static json_t *choose_findings(const json_t *findings, size_t most, json_t *hidden)
{
    size_t count = json_array_size(findings), taken = 0;
    g_autofree bool *chosen = g_new0(bool, count + 1);
    const size_t shares[] = {1, most / 4, most};
    for (size_t turn = 0; turn < G_N_ELEMENTS(shares); turn++) {
        for (size_t i = 0, in_rule = 0; i < count; i++) {
            const json_t *finding = json_array_get(findings, i);
            in_rule = i && lb_same(lb_json_text(finding, "rule"),
                                   lb_json_text(json_array_get(findings, i - 1), "rule"))
                          ? in_rule + 1
                          : 0;
            bool take = !most || (!chosen[i] && taken < most && in_rule < shares[turn] &&
                                  !lb_json_flag(finding, "waived"));
            chosen[i] |= take;
            taken += take;
        }
    }
    json_t *shown = json_array();
    for (size_t i = 0; i < count; i++) {
        json_t *finding = json_array_get(findings, i);
        const char *group =
            lb_json_flag(finding, "waived") ? "waived" : lb_json_text(finding, "rule");
        if (chosen[i])
            json_array_append(shown, finding);
        else
            lb_json_set_int(hidden, group, lb_json_int(hidden, group) + 1);
    }
    return shown;
}

void lb_findings_layout(LbDocument *document, const json_t *findings, size_t most)
{
    json_auto_t *hidden = json_object();
    json_auto_t *shown = choose_findings(findings, lb_document_limit(document, most), hidden);
    LB_EACH_JSON (finding, shown) {
        lb_item(document, 0, severity_tone(finding),
                lb_json_flag(finding, "waived") ? "waived" : lb_json_text(finding, "severity"),
                "%s [%s]", lb_json_text(finding, "message"), lb_json_text(finding, "rule"));
        const json_t *evidence = json_object_get(finding, "evidence");
        lb_items(document, 1, LB_FAINT, evidence, 1);
        if (document->all && !lb_json_count(finding, "locations"))
            lb_items(document, 1, LB_PLAIN, json_object_get(finding, "tests"), 0);
        if (document->all)
            lb_item(document, 1, LB_PLAIN, "fix", "%s", lb_json_text(finding, "fix"));
    }
    json_auto_t *rest = json_array();
    const char *rule;
    json_t *count;
    json_object_foreach (hidden, rule, count)
        lb_json_add_printf(rest, "%s %s", lb_number(json_integer_value(count)).text, rule);
    g_autofree char *summary = lb_json_join(rest, ", ", 0);
    if (*summary)
        lb_paragraph(document, LB_PLAIN, "Not shown: %s.", summary);
}

static void add_feature_table(LbDocument *document, json_t *answer)
{
    json_auto_t *needed = json_array();
    LB_EACH_JSON (feature, json_object_get(answer, "features"))
        if (lb_json_int(feature, "tests") || lb_json_flag(feature, "required"))
            json_array_append(needed, feature);
    if (!json_array_size(needed))
        return;
    lb_heading(document, LB_PLAIN,
               "Features: the tests that exercised each (– the lane lacks it, ? unknown)");
    lb_table_start(document, "feature,need it,state");
    LB_EACH_JSON (lane, json_object_get(answer, "lanes"))
        lb_table_add_column(document, json_string_value(lane));
    LB_EACH_JSON (feature, needed) {
        const char *state = lb_json_text(feature, "state"),
                   *caveat = lb_json_text(feature, "caveat");
        lb_cells_of(document, feature, "name,tests");
        lb_cell(document, lb_same(state, "exercised") && !caveat ? LB_GOOD : LB_CAUTION,
                caveat ? caveat : state);
        LB_EACH_JSON (lane, json_object_get(answer, "lanes")) {
            const json_t *cell =
                json_object_get(json_object_get(feature, "by_lane"), json_string_value(lane));
            bool counted = lb_json_flag(cell, "has") || lb_json_int(cell, "exercised");
            lb_cell(document, counted ? LB_PLAIN : LB_FAINT,
                    counted ? lb_number(lb_json_int(cell, "exercised")).text
                    : json_is_null(json_object_get(cell, "has")) ? "?"
                                                                 : "–");
        }
    }
    lb_table_end(document);
}

static void add_not_checked(LbDocument *document, const json_t *answer)
{
    json_auto_t *by_need = json_object();
    LB_EACH_JSON (entry, json_object_get(answer, "not_checked"))
        json_array_append(lb_json_list(by_need, lb_json_text(entry, "needs")),
                          json_object_get(entry, "rule"));
    if (json_object_size(by_need))
        lb_heading(document, LB_PLAIN, "Not checked");
    const char *needs;
    json_t *rules;
    json_object_foreach (by_need, needs, rules) {
        g_autofree char *names = lb_json_join(rules, ", ", 0);
        lb_item(document, 0, LB_PLAIN, names, "needs %s", needs);
    }
}

static char *count_findings(const json_t *answer)
{
    json_auto_t *parts = json_array();
    LB_EACH_STRING (severity,
                    ((const char *const[]){"error", "warning", "note", "waived finding", NULL})) {
        int64_t count = 0;
        LB_EACH_JSON (finding, json_object_get(answer, "findings"))
            count += lb_same(lb_json_flag(finding, "waived") ? "waived finding"
                                                             : lb_json_text(finding, "severity"),
                             severity);
        if (count)
            lb_json_add_text(parts, lb_count(count, severity).text);
    }
    return json_array_size(parts) ? lb_json_join(parts, ", ", 0) : g_strdup("no findings");
}

void lb_audit_layout(LbDocument *document, json_t *answer)
{
    g_autofree char *counts = count_findings(answer);
    const char *build = lb_json_text(answer, "build"),
               *tree_build = lb_json_text(answer, "tree_build");
    lb_heading(document, LB_PLAIN, "Audit of %s: %s", build, counts);
    lb_findings_layout(document, json_object_get(answer, "findings"), FIRST_SCREEN);
    lb_paragraph(document, LB_PLAIN, "%s of %s ran on no lane.%s",
                 lb_number((int64_t)lb_json_count(answer, "never_ran")).text,
                 lb_count(lb_json_int(answer, "tests"), "test").text,
                 document->all ? ""
                               : " --all lists them, with every finding's evidence and fix, and "
                                 "the features by lane.");
    if (document->all) {
        lb_items(document, 0, LB_PLAIN, json_object_get(answer, "never_ran"), 0);
        add_feature_table(document, answer);
    }
    if (tree_build && !lb_same(tree_build, build))
        lb_paragraph(document, LB_CAUTION, "The test tree is that of the earlier build %s.",
                     tree_build);
    add_not_checked(document, answer);
}

void lb_lint_layout(LbDocument *document, json_t *answer)
{
    enum { MOST_PLACES = 10 };
    g_autofree char *counts = count_findings(answer);
    if (document->format == LB_AS_MARKDOWN) {
        lb_heading(document, LB_PLAIN, "Lint: %s", counts);
        lb_findings_layout(document, json_object_get(answer, "findings"), FIRST_SCREEN);
    }
    LB_EACH_JSON (finding,
                  document->format == LB_AS_TEXT ? json_object_get(answer, "findings") : NULL) {
        if (lb_json_flag(finding, "waived"))
            continue;
        json_auto_t *places = lb_json_head(json_object_get(finding, "locations"),
                                           lb_document_limit(document, MOST_PLACES));
        LB_EACH_JSON (place, places) {
            bool first = place == json_array_get(places, 0);
            g_string_append_printf(document->text, "%s:%d: ", lb_json_text(place, "file"),
                                   (int)lb_json_int(place, "line"));
            lb_document_append(document, first ? severity_tone(finding) : LB_FAINT,
                               first ? lb_json_text(finding, "severity") : "note");
            if (first)
                g_string_append_printf(document->text, ": %s [%s]\n    %s\n",
                                       lb_json_text(finding, "message"),
                                       lb_json_text(finding, "rule"), lb_json_text(place, "text"));
            else
                g_string_append_printf(document->text, ": also here: %s\n",
                                       lb_json_text(place, "text"));
        }
        size_t rest = lb_json_count(finding, "locations") - json_array_size(places);
        if (rest)
            g_string_append_printf(document->text, "    and %s more, which --all lists\n",
                                   lb_number((int64_t)rest).text);
        g_string_append_printf(document->text, "    fix: %s\n", lb_json_text(finding, "fix"));
    }
    if (document->format == LB_AS_TEXT)
        lb_paragraph(document, LB_STRONG, "%s: %s",
                     lb_count(lb_json_int(answer, "tests"), "test").text, counts);
    add_not_checked(document, answer);
}

void lb_findings_sheet(LbDocument *document, json_t *answer)
{
    static const char keys[] = "id,rule,subject,severity,message,lanes,tests,evidence,fix,waived";
    lb_table_start(document, keys);
    LB_EACH_JSON (finding, json_object_get(answer, "findings"))
        lb_cells_of(document, finding, keys);
    lb_table_end(document);
}
