#include "api/questions.h"

#include "audit/answers/diff.h"
#include "report/answers/diff.h"

static void *ask(LbBoard *board, const LbOptions *options, G_GNUC_UNUSED LbOutcome *outcome,
                 GError **error)
{
    const LbBuild *against;
    g_autoptr(LbHistory) history = lb_board_history(board, options, NULL, error);
    if (!history || !lb_read_against(history, options, &against, error))
        return NULL;
    g_autoptr(LbLedgers) ledgers = lb_ledgers_new(history);
    g_autoptr(LbWindow) window = lb_window_new(history, LB_WINDOW_OWN);
    g_autoptr(LbEvents) events = lb_events_new(window, ledgers, against);
    return lb_diff(window, ledgers, events);
}

const LbQuestion lb_diff_question = {"diff", ask, &lb_diff_form, false};
