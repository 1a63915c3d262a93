#include "api/questions.h"

#include "audit/answers/runs.h"
#include "report/answers/runs.h"

static void *ask(LbBoard *board, const LbOptions *options, G_GNUC_UNUSED LbOutcome *outcome,
                 GError **error)
{
    return lb_runs(board->store, board->config, lb_options_get(options, "branch"),
                   lb_options_get(options, "build"), lb_options_get(options, "lane"), error);
}

const LbQuestion lb_runs_question = {"runs", ask, &lb_runs_form, false};
