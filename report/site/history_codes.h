/* How a cell is written in the pages' scripts. */
#pragma once

#include "report/site/content.h"

/* A code is LB_CODE_FIRST, plus the status, plus any of the last three. templates/cells.js reads
 * it. */
enum {
    LB_CODE_NO_RUN = '!',
    LB_CODE_FIRST = '#',
    LB_CODE_HOLLOW = LB_STATUS_END,
    LB_CODE_CHANGED = 2 * LB_STATUS_END,
    LB_CODE_FLAKY = 4 * LB_STATUS_END
};

static inline char lb_cell_code(LbCell cell)
{
    return (char)(LB_CODE_FIRST + lb_cell_status(cell) +
                  (lb_cell_hollow(cell) ? LB_CODE_HOLLOW : 0));
}

/* For each test id of today's names, its code in each of the last `builds` builds on that lane. */
char *lb_history_codes(const LbLedger *ledger, size_t builds);
