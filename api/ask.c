#include "api/board.h"

#include "audit/answers/diff.h"
#include "audit/answers/matrix.h"
#include "audit/answers/why.h"
#include "audit/ready/ready.h"
#include "audit/rules/audit.h"
#include "core/base/date.h"

bool lb_read_fail_on(const LbOptions *options, int *level, GError **error)
{
    return lb_options_choice(options, "fail-on", "error|warning|never", level, error);
}

static json_t *ask_matrix(LbBoard *board, const LbOptions *options,
                          G_GNUC_UNUSED LbOutcome *outcome, GError **error)
{
    g_autoptr(LbHistory) history = lb_board_history(board, options, NULL, error);
    g_autoptr(LbWindow) window = history ? lb_window_new(history, LB_WINDOW_CURRENT) : NULL;
    return window ? lb_matrix(window) : NULL;
}

static json_t *audit_of(LbHistory *history, LbLedgers *ledgers, LbWaivers *waivers)
{
    g_autoptr(LbWindow) window = lb_window_new(history, LB_WINDOW_CURRENT);
    g_autoptr(GPtrArray) features = lb_features(window);
    return lb_audit(window, ledgers, features, waivers);
}

static json_t *ask_audit(LbBoard *board, const LbOptions *options, LbOutcome *outcome,
                         GError **error)
{
    int level = LB_FAIL_NEVER;
    g_autoptr(LbHistory) history = lb_read_fail_on(options, &level, error)
                                       ? lb_board_history(board, options, NULL, error)
                                       : NULL;
    if (!history)
        return NULL;
    g_autoptr(LbWaivers) waivers = lb_waivers_new(board->config, history->build->date);
    g_autoptr(LbLedgers) ledgers = lb_ledgers_new(history);
    json_auto_t *previous =
        lb_options_has(options, "new-only") ? lb_previous_findings(history, ledgers) : NULL;
    json_t *answer = audit_of(history, ledgers, waivers);
    if (previous)
        lb_audit_mark_new(answer, previous, true);
    if (level != LB_FAIL_NEVER && lb_findings_reach(answer, (LbSeverity)level))
        *outcome = LB_OUTCOME_BLOCKED;
    return answer;
}

static json_t *ask_why(LbBoard *board, const LbOptions *options, G_GNUC_UNUSED LbOutcome *outcome,
                       GError **error)
{
    const char *name = lb_options_get(options, "name");
    if (!lb_filled(name)) {
        lb_fail(error, "give the name of a test or a feature");
        return NULL;
    }
    g_autoptr(LbHistory) history = lb_board_history(board, options, NULL, error);
    g_autoptr(LbWindow) window = history ? lb_window_new(history, LB_WINDOW_CURRENT) : NULL;
    g_autoptr(LbLedgers) ledgers = lb_ledgers_new(history);
    return window ? lb_why(window, ledgers, name, error) : NULL;
}

static json_t *ask_diff(LbBoard *board, const LbOptions *options, G_GNUC_UNUSED LbOutcome *outcome,
                        GError **error)
{
    const LbBuild *against;
    g_autoptr(LbHistory) history = lb_board_history(board, options, NULL, error);
    if (!history || !lb_read_against(history, options, &against, error))
        return NULL;
    g_autoptr(LbWindow) window = lb_window_new(history, LB_WINDOW_OWN);
    g_autoptr(LbLedgers) ledgers = lb_ledgers_new(history);
    g_autoptr(LbEvents) events = lb_events_new(window, ledgers, against);
    return lb_diff(window, ledgers, events);
}

static json_t *ask_ready(LbBoard *board, const LbOptions *options, LbOutcome *outcome,
                         GError **error)
{
    const LbBuild *against;
    g_autoptr(LbHistory) history = lb_board_history(board, options, NULL, error);
    if (!history || !lb_read_against(history, options, &against, error))
        return NULL;
    g_autoptr(LbWaivers) waivers = lb_waivers_new(board->config, history->build->date);
    g_autoptr(LbLedgers) ledgers = lb_ledgers_new(history);
    /* A waiver that only quiets an audit finding is still in use. */
    if (lb_waivers_exist(waivers))
        json_decref(audit_of(history, ledgers, waivers));
    g_autoptr(LbWindow) window = lb_window_new(history, LB_WINDOW_OWN);
    g_autoptr(LbEvents) events = lb_events_new(window, ledgers, against);
    json_t *answer = lb_ready(window, ledgers, events, waivers, lb_date_now());
    const char *verdict = lb_json_text(answer, "verdict");
    if (!lb_same(verdict, "ready"))
        *outcome =
            lb_same(verdict, "not-ready") ? LB_OUTCOME_BLOCKED : LB_OUTCOME_INSUFFICIENT_EVIDENCE;
    return answer;
}

static json_t *ask_runs(LbBoard *board, const LbOptions *options, G_GNUC_UNUSED LbOutcome *outcome,
                        GError **error)
{
    return lb_runs(board->store, lb_options_get(options, "branch"),
                   lb_options_get(options, "build"), lb_options_get(options, "lane"), error);
}

static const LbQuestion questions[] = {
    {"matrix", ask_matrix, lb_matrix_layout, lb_matrix_sheet, NULL, false},
    {"audit", ask_audit, lb_audit_layout, lb_findings_sheet, lb_findings_annotations, false},
    {"why", ask_why, lb_why_layout, lb_why_sheet, NULL, false},
    {"lint", lb_ask_lint, lb_lint_layout, lb_findings_sheet, lb_findings_annotations, true},
    {"diff", ask_diff, lb_diff_layout, lb_diff_sheet, NULL, false},
    {"whatif", lb_ask_whatif, lb_whatif_layout, lb_whatif_sheet, NULL, false},
    {"ready", ask_ready, lb_ready_layout, lb_ready_sheet, NULL, false},
    {"runs", ask_runs, lb_runs_layout, lb_runs_layout, NULL, false},
    {"prune", lb_ask_prune, lb_prune_layout, lb_prune_sheet, NULL, true},
};

static bool ask(LbBoard *board, LbAnswer *answer, const LbOptions *options, GError **error)
{
    const LbQuestion *question = answer->question;
    if (question->begins_for_itself)
        return (answer->json = question->ask(board, options, &answer->outcome, error)) != NULL;
    if (!lb_board_begin(board, false, error))
        return false;
    GError *cause = NULL;
    answer->json = question->ask(board, options, &answer->outcome, &cause);
    return lb_board_end(board, cause, error);
}

LbAnswer *lb_board_ask(LbBoard *board, const char *question, const LbOptions *options,
                       GError **error)
{
    if (!lb_options_check(options, error))
        return NULL;
    g_autoptr(LbAnswer) answer = g_new0(LbAnswer, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(questions); i++)
        if (lb_same(question, questions[i].name))
            answer->question = &questions[i];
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
