/* Private to api/: the board and its transactions. */
#pragma once

#include "audit/fleet/history.h"
#include "core/base/options.h"
#include "store/store.h"

struct LbBoard {
    LbAccess access;
    char *path;
    LbConfig *config;
    LbStore *store; /* opened on first use, so that bad usage creates no file */
    LbNotifier notifier;
    LbStrings *resultless; /* folders without results, which another store may know as lanes */
};

/* Fails on a board that was opened only for reading. */
bool lb_board_may_write(const LbBoard *board, GError **error);
/* Unless it is open. Only with `create` may it make a database. */
bool lb_board_open_store(LbBoard *board, bool create, GError **error);
/* Opens the store if need be, and begins a transaction. */
bool lb_board_begin(LbBoard *board, bool writing, GError **error);
/* Ends it. A failure of the store replaces `cause`, since it explains it. Takes `cause`. */
bool lb_board_end(LbBoard *board, GError *cause, GError **error);
/* Within a transaction: the history of the options' branch and build. */
LbHistory *lb_board_history(LbBoard *board, const LbOptions *options, GPtrArray *edited_trees,
                            GError **error);
/* Warns if the history's build may not be the one that the user means, and returns the warnings. */
LbStrings *lb_board_warn_of_build(LbBoard *board, const LbHistory *history,
                                  const LbOptions *options);
/* The same for each branch that `arrivals` went to, in a transaction of its own. */
bool lb_board_warn_of_latest_builds(LbBoard *board, const GPtrArray *arrivals, GError **error);
