#include "report/answers/lint.h"

#include "report/answers/annotations.h"
#include "report/answers/findings.h"

enum { FIRST_SCREEN = 20, MOST_PLACES = 10 };

static json_t *lint_json(const void *data)
{
    const LbAuditAnswer *answer = data;
    json_t *json = lb_findings_json(json_object(), answer);
    if (answer->since)
        lb_json_set_text(json, "since", answer->since);
    return json;
}

static void add_like_a_compiler(LbDocument *document, const LbFinding *finding)
{
    size_t shown = lb_document_shown(document, finding->places->len, MOST_PLACES);
    for (size_t i = 0; i < shown; i++) {
        const LbPlace *place = finding->places->pdata[i];
        g_string_append_printf(document->text, "%s:%d: ", place->file, (int)place->line);
        if (i == 0) {
            lb_document_append(document, lb_finding_tone(finding),
                               lb_severity_name(finding->severity));
            g_string_append_printf(document->text, ": %s [%s]\n    %s\n", finding->message,
                                   finding->rule, place->text);
        } else {
            lb_document_append(document, LB_FAINT, "note");
            g_string_append_printf(document->text, ": also here: %s\n", place->text);
        }
    }
    if (shown < finding->places->len)
        g_string_append_printf(document->text, "    and %s more, which --all lists\n",
                               lb_number((int64_t)(finding->places->len - shown)).text);
    g_string_append_printf(document->text, "    fix: %s\n", finding->fix);
}

static void lint_layout(LbDocument *document, const void *data)
{
    const LbAuditAnswer *answer = data;
    g_autofree char *found = lb_findings_count(answer->findings);
    g_autofree char *counts =
        answer->since ? g_strdup_printf("%s since %.12s", found, answer->since) : g_strdup(found);
    if (document->format == LB_AS_MARKDOWN) {
        lb_heading(document, LB_PLAIN, "Lint: %s", counts);
        lb_findings_layout(document, answer->findings, FIRST_SCREEN);
    } else {
        LB_EACH (const LbFinding, finding, answer->findings)
            if (!finding->waived)
                add_like_a_compiler(document, finding);
        g_autofree char *before =
            answer->since && answer->tests_before != answer->tests
                ? g_strdup_printf(" (%s before)", lb_number((int64_t)answer->tests_before).text)
                : g_strdup("");
        lb_paragraph(document, LB_STRONG, "%s%s: %s", lb_count((int64_t)answer->tests, "test").text,
                     before, counts);
    }
    lb_unchecked_layout(document, answer);
}

const LbForm lb_lint_form = {.json = lint_json,
                             .layout = lint_layout,
                             .sheet = lb_findings_sheet,
                             .annotations = lb_findings_annotations,
                             .free = (GDestroyNotify)lb_audit_answer_free};
