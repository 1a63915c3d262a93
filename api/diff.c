#include "api/questions.h"

#include "audit/answers/by_owner.h"
#include "audit/answers/diff.h"
#include "report/answers/diff.h"

static void *ask(LbBoard *board, const LbOptions *options, G_GNUC_UNUSED LbOutcome *outcome,
                 GError **error)
{
    const LbBuild *against;
    g_autofree bool *owned = NULL;
    g_autoptr(LbHistory) history = lb_board_history(board, options, NULL, error);
    if (!history || !lb_read_owner(board, history, options, &owned, error) ||
        !lb_read_against(history, options, &against, error))
        return NULL;
    g_autoptr(LbLedgers) ledgers = lb_ledgers_new(history);
    g_autoptr(LbWindow) window = lb_window_new(history, LB_WINDOW_OWN);
    g_autoptr(LbEvents) events = lb_events_new(window, ledgers, against);
    if (owned) {
        lb_window_keep_owned(window, owned);
        lb_events_keep_owned(events, owned);
    }
    return lb_diff(window, ledgers, events);
}

const LbQuestion lb_diff_question = {"diff", ask, &lb_diff_form, false};
