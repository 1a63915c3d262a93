#include "report/answers/audit.h"

#include "report/answers/annotations.h"
#include "report/answers/feature.h"
#include "report/answers/findings.h"

enum { FIRST_SCREEN = 20 };

static json_t *audit_json(const void *data)
{
    const LbAuditAnswer *answer = data;
    json_t *json = lb_findings_json(json_pack("{s:s}", "build", answer->build), answer);
    json_object_set_new(json, "never_ran", lb_strings_json(answer->never_ran));
    json_t *features = lb_json_list(json, "features");
    LB_EACH (const LbFeature, feature, answer->features)
        json_array_append_new(features, lb_feature_json(answer->lanes, feature));
    json_object_set_new(json, "lanes", lb_strings_json(answer->lanes));
    lb_json_set_text(json, "tree_build", answer->tree_build);
    return json;
}

static void add_feature_row(LbDocument *document, const LbFeature *feature, size_t lanes)
{
    const char *caveat = lb_feature_caveat(feature);
    g_autofree char *title = lb_feature_title(feature);
    lb_cell(document, LB_PLAIN, title);
    lb_cell(document, LB_PLAIN,
            lb_feature_has_count(feature) ? lb_number(feature->needs->len).text : "–");
    lb_cell(document, lb_feature_tone(feature),
            caveat ? caveat : lb_feature_state_name(feature->state));
    for (size_t i = 0; i < lanes; i++) {
        if (feature->has[i] == LB_TRUE || feature->exercised[i])
            lb_cell(document, LB_PLAIN, lb_number(feature->exercised[i]).text);
        else
            lb_cell(document, LB_FAINT, feature->has[i] == LB_UNKNOWN ? "?" : "–");
    }
}

static void add_feature_table(LbDocument *document, const LbAuditAnswer *answer)
{
    g_autoptr(GPtrArray) needed = g_ptr_array_new();
    LB_EACH (LbFeature, feature, answer->features)
        if (lb_feature_is_wanted(feature) && !feature->echo)
            g_ptr_array_add(needed, feature);
    if (!needed->len)
        return;
    lb_heading(document, LB_PLAIN,
               "Features: the tests that exercised each (– the lane lacks it, ? unknown)");
    lb_table_start(document, "feature,need it,state");
    LB_EACH (const char, lane, answer->lanes)
        lb_table_add_column(document, lane);
    LB_EACH (const LbFeature, feature, needed)
        add_feature_row(document, feature, answer->lanes->len);
    lb_table_end(document);
}

static void audit_layout(LbDocument *document, const void *data)
{
    const LbAuditAnswer *answer = data;
    g_autofree char *counts = lb_findings_count(answer->findings);
    lb_heading(document, LB_PLAIN, "Audit of %s: %s", answer->build, counts);
    lb_findings_layout(document, answer->findings, FIRST_SCREEN);
    g_autofree char *never_ran = lb_never_ran_text(answer, "on no lane");
    lb_paragraph(document, LB_PLAIN, "%s.%s", never_ran,
                 document->all ? ""
                               : " --all adds every finding's tests, evidence and fix, and the "
                                 "features by lane.");
    if (document->all) {
        lb_lines(document, 0, LB_PLAIN, answer->never_ran, 0);
        add_feature_table(document, answer);
    }
    if (answer->tree_build && !lb_same(answer->tree_build, answer->build))
        lb_paragraph(document, LB_CAUTION, "The test tree is that of the earlier build %s.",
                     answer->tree_build);
    lb_unchecked_layout(document, answer);
}

const LbForm lb_audit_form = {.json = audit_json,
                              .layout = audit_layout,
                              .sheet = lb_findings_sheet,
                              .annotations = lb_findings_annotations,
                              .free = (GDestroyNotify)lb_audit_answer_free};
