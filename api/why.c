#include "api/questions.h"

#include "audit/answers/why.h"
#include "report/answers/why.h"

static void *ask(LbBoard *board, const LbOptions *options, G_GNUC_UNUSED LbOutcome *outcome,
                 GError **error)
{
    const char *name = lb_options_get(options, "name");
    if (!lb_filled(name)) {
        lb_fail(error, "give the name of a test or a feature");
        return NULL;
    }
    g_autoptr(LbHistory) history = lb_board_history(board, options, NULL, error);
    if (!history)
        return NULL;
    g_autoptr(LbLedgers) ledgers = lb_ledgers_new(history);
    g_autoptr(LbSurvey) survey = lb_survey_new(history, ledgers, LB_WINDOW_CURRENT);
    return lb_why(survey, name, error);
}

const LbQuestion lb_why_question = {"why", ask, &lb_why_form, false};
