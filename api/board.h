/* Private to api/: the board, and the questions that it answers. */
#pragma once

#include "audit/fleet/history.h"
#include "core/base/options.h"
#include "report/answers/layouts.h"

struct LbBoard {
    LbAccess access;
    char *path;
    LbConfig *config;
    LbStore *store; /* opened on first use, so that bad usage creates no file */
    LbNotifier notifier;
};

/* Opens the store if need be, and begins a transaction. */
bool lb_board_begin(LbBoard *board, bool writing, GError **error);
/* Ends it. A failure of the store replaces `cause`, since it explains it. Takes `cause`. */
bool lb_board_end(LbBoard *board, GError *cause, GError **error);
/* Within a transaction: the history of the options' branch and build. */
LbHistory *lb_board_history(LbBoard *board, const LbOptions *options, json_t *edited_trees,
                            GError **error);
/* Sets `*build` from the option "against", if it is given. */
bool lb_read_against(LbHistory *history, const LbOptions *options, const LbBuild **build,
                     GError **error);

typedef struct {
    const char *name;
    /* Returns the answer, and sets `outcome` if it is not fine. */
    json_t *(*ask)(LbBoard *board, const LbOptions *options, LbOutcome *outcome, GError **error);
    LbLayout layout, sheet, annotations;
    bool begins_for_itself;
} LbQuestion;

struct LbAnswer {
    const LbQuestion *question;
    json_t *json;
    LbOutcome outcome;
};

json_t *lb_ask_lint(LbBoard *board, const LbOptions *options, LbOutcome *outcome, GError **error);
json_t *lb_ask_whatif(LbBoard *board, const LbOptions *options, LbOutcome *outcome, GError **error);
json_t *lb_ask_prune(LbBoard *board, const LbOptions *options, LbOutcome *outcome, GError **error);

/* The option "fail-on" as an LbSeverity, or LB_FAIL_NEVER. Leaves `*level` alone if it is absent.
 */
enum { LB_FAIL_NEVER = 2 };
bool lb_read_fail_on(const LbOptions *options, int *level, GError **error);
bool lb_read_format(const LbQuestion *question, const LbOptions *options, LbOutputFormat *format,
                    GError **error);
