/* Asking a question, and what a caller can do with its answer. */
#include "api/questions.h"

#include "core/base/option_names.h"

#include "report/answers/json_output.h"
#include "report/answers/patch.h"
#include <errno.h>

struct LbAnswer {
    const LbQuestion *question;
    void *value;
    LbStoreStrings *strings; /* the value may borrow tests' names */
    json_t *json;            /* made on first use */
    LbOutcome outcome;
};

static const LbQuestion *const questions[] = {
    &lb_matrix_question, &lb_audit_question,  &lb_why_question,      &lb_lint_question,
    &lb_diff_question,   &lb_triage_question, &lb_whatif_question,   &lb_ready_question,
    &lb_runs_question,   &lb_prune_question,  &lb_disables_question,
};
static const LbQuestion *const patches[] = {&lb_lint_patch_question, &lb_disables_patch_question};

static bool ask(LbBoard *board, LbAnswer *answer, const LbOptions *options, GError **error)
{
    const LbQuestion *question = answer->question;
    if (question->begins_for_itself)
        return (answer->value = question->ask(board, options, &answer->outcome, error)) != NULL;
    if (!lb_board_begin(board, false, error))
        return false;
    answer->strings = lb_store_hold_strings(board->store);
    GError *cause = NULL;
    answer->value = question->ask(board, options, &answer->outcome, &cause);
    return lb_board_end(board, cause, error);
}

LbAnswer *lb_board_ask(LbBoard *board, const char *question, const LbOptions *options,
                       GError **error)
{
    if (!lb_options_check(options, error))
        return NULL;
    g_autoptr(LbAnswer) answer = g_new0(LbAnswer, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(questions); i++)
        if (lb_same(question, questions[i]->name))
            answer->question = questions[i];
    for (size_t i = 0; i < G_N_ELEMENTS(patches); i++)
        if (lb_same(question, patches[i]->name) &&
            lb_same(lb_options_get(options, "format"), "patch"))
            answer->question = patches[i];
    if (!answer->question) {
        lb_fail(error, "there is no question '%s'", question);
        return NULL;
    }
    /* Checked first, so that a prune is not carried out and then left unreported. */
    LbOutputFormat format;
    if (!lb_read_format(answer->question, options, &format, error) ||
        !ask(board, answer, options, error))
        return NULL;
    return g_steal_pointer(&answer);
}

static json_t *json_of(const LbAnswer *answer)
{
    if (!answer->json)
        ((LbAnswer *)answer)->json = answer->question->form->json(answer->value);
    return answer->json;
}

static void lay_out(const LbAnswer *answer, LbOutputFormat format, const LbOptions *options,
                    FILE *out)
{
    const LbForm *form = answer->question->form;
    LbDocument *document =
        lb_document_new(format, lb_same(lb_options_get(options, "color"), "always"),
                        lb_options_has(options, "all"));
    document->out = out;
    document->for_ci_log = format == LB_AS_TEXT && form != &lb_patch_form;
    if (format == LB_AS_CSV && form->sheet)
        form->sheet(document, json_of(answer));
    else if (format == LB_AS_GITHUB)
        form->annotations(document, answer->value);
    else
        form->layout(document, answer->value);
    lb_document_flush(document, true);
    g_string_free(lb_document_finish(document), true);
}

bool lb_answer_write(const LbAnswer *answer, const LbOptions *options, FILE *out, GError **error)
{
    LbOutputFormat format;
    if (!lb_options_check(options, error) ||
        !lb_read_format(answer->question, options, &format, error))
        return false;
    if (format == LB_AS_JSON)
        lb_write_json(out, answer->question->form, answer->value, json_of(answer));
    else
        lay_out(answer, format, options, out);
    return (fflush(out) == 0 && !ferror(out)) ||
           lb_fail(error, "cannot write the answer: %s", g_strerror(errno));
}

LbOutcome lb_answer_outcome(const LbAnswer *answer)
{
    return answer->outcome;
}

size_t lb_answer_finding_count(const LbAnswer *answer)
{
    return lb_json_count(json_of(answer), "findings");
}

const char *lb_answer_finding_text(const LbAnswer *answer, size_t index, const char *key)
{
    return lb_json_text(json_array_get(json_object_get(json_of(answer), "findings"), index), key);
}

void lb_answer_free(LbAnswer *answer)
{
    if (!answer)
        return;
    if (answer->value)
        answer->question->form->free(answer->value);
    g_clear_pointer(&answer->strings, lb_store_strings_release);
    json_decref(answer->json);
    g_free(answer);
}
