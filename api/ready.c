#include "api/questions.h"

#include "audit/ready/ready.h"
#include "audit/rules/audit.h"
#include "core/base/date.h"
#include "report/answers/ready.h"

static void *ask(LbBoard *board, const LbOptions *options, LbOutcome *outcome, GError **error)
{
    const LbBuild *against;
    g_autoptr(LbHistory) history = lb_board_history(board, options, NULL, error);
    if (!history || !lb_read_against(history, options, &against, error))
        return NULL;
    g_autoptr(LbLedgers) ledgers = lb_ledgers_new(history);
    g_autoptr(LbWaivers) waivers = lb_waivers_new(board->config, history->build->date);
    /* A waiver that only quiets an audit finding is still in use. */
    if (lb_waivers_exist(waivers)) {
        g_autoptr(LbSurvey) current = lb_survey_new(history, ledgers, LB_WINDOW_CURRENT);
        lb_audit_answer_free(lb_audit(current, waivers));
    }
    g_autoptr(LbSurvey) survey = lb_survey_new(history, ledgers, LB_WINDOW_OWN);
    g_autoptr(LbEvents) events = lb_events_new(survey->window, ledgers, against);
    json_t *answer = lb_ready(survey->window, ledgers, events, waivers, lb_date_now());
    const char *verdict = lb_json_text(answer, "verdict");
    if (!lb_same(verdict, "ready"))
        *outcome =
            lb_same(verdict, "not-ready") ? LB_OUTCOME_BLOCKED : LB_OUTCOME_INSUFFICIENT_EVIDENCE;
    return answer;
}

const LbQuestion lb_ready_question = {"ready", ask, &lb_ready_form, false};
