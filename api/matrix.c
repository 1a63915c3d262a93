#include "api/questions.h"

#include "audit/answers/by_owner.h"
#include "audit/answers/matrix.h"
#include "report/answers/matrix.h"

static void *ask(LbBoard *board, const LbOptions *options, G_GNUC_UNUSED LbOutcome *outcome,
                 GError **error)
{
    int64_t slowest = 0;
    if (!lb_options_number(options, "slowest", &slowest, error))
        return NULL;
    g_autofree bool *owned = NULL;
    g_autoptr(LbHistory) history = lb_board_history(board, options, NULL, error);
    if (!history || !lb_read_owner(board, history, options, &owned, error))
        return NULL;
    g_autoptr(LbWindow) window = lb_window_of_cells(history, LB_WINDOW_CURRENT);
    if (owned)
        lb_window_keep_owned(window, owned);
    return lb_matrix(window, (size_t)slowest);
}

const LbQuestion lb_matrix_question = {"matrix", ask, &lb_matrix_form, false};
