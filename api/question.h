/* Private to api/: a question that a board answers, and the options that several of them read. */
#pragma once

#include "api/board.h"
#include "report/answers/form.h"

typedef struct {
    const char *name;
    /* Returns the answer, and sets `outcome` if it is not fine. */
    void *(*ask)(LbBoard *board, const LbOptions *options, LbOutcome *outcome, GError **error);
    const LbForm *form;
    bool begins_for_itself; /* else it is asked within a transaction for reading */
} LbQuestion;

/* The option "fail-on" as an LbSeverity, or LB_FAIL_NEVER. Leaves `*level` alone if it is absent.
 */
enum { LB_FAIL_NEVER = 2 };
bool lb_read_fail_on(const LbOptions *options, int *level, GError **error);
/* Sets `*owned`, by test id, from the option "owner"; to NULL if that is absent. */
bool lb_read_owner(LbBoard *board, const LbHistory *history, const LbOptions *options, bool **owned,
                   GError **error);
/* Sets `*build` from the option "against", if it is given. */
bool lb_read_against(LbHistory *history, const LbOptions *options, const LbBuild **build,
                     GError **error);
bool lb_read_format(const LbQuestion *question, const LbOptions *options, LbOutputFormat *format,
                    GError **error);
