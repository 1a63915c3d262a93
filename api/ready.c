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
    g_autoptr(LbWaivers) waivers = lb_waivers_new(history);
    /* A waiver that only quiets an audit finding is still in use. */
    if (lb_waivers_exist(waivers)) {
        g_autoptr(LbSurvey) current = lb_survey_new(history, ledgers, LB_WINDOW_CURRENT);
        lb_audit_answer_free(lb_audit(current, waivers));
    }
    g_autoptr(LbSurvey) survey = lb_survey_new(history, ledgers, LB_WINDOW_OWN);
    g_autoptr(LbEvents) events = lb_events_new(survey->window, ledgers, against);
    static const LbOutcome outcomes[] = {[LB_NOT_READY] = LB_OUTCOME_BLOCKED,
                                         [LB_INSUFFICIENT_EVIDENCE] =
                                             LB_OUTCOME_INSUFFICIENT_EVIDENCE,
                                         [LB_READY] = LB_OUTCOME_FINE};
    LbReadyAnswer *answer = lb_ready(survey, events, waivers, lb_date_now());
    answer->warnings = lb_board_warn_of_build(board, history, options);
    *outcome = outcomes[answer->verdict];
    return answer;
}

const LbQuestion lb_ready_question = {"ready", ask, &lb_ready_form, false};
