/* lit's ten result codes, and the modes and states of a run. */
#pragma once

#include "core/base/base.h"

/* Worst first. The numbers are stored, so they never change. */
typedef enum {
    LB_NO_RESULT,
    LB_FAIL,
    LB_TIMEOUT,
    LB_UNRESOLVED,
    LB_XPASS,
    LB_FLAKYPASS,
    LB_XFAIL,
    LB_PASS,
    LB_UNSUPPORTED,
    LB_SKIPPED,
    LB_EXCLUDED,
    LB_STATUS_END,
} LbStatus;

/* NULL for LB_NO_RESULT. */
const char *lb_status_name(LbStatus status);
/* LB_NO_RESULT when `word` is not one of the ten. */
LbStatus lb_status_parse(const char *word);

static inline bool lb_status_failed(LbStatus status)
{
    return status >= LB_FAIL && status <= LB_XPASS;
}

static inline bool lb_status_passed(LbStatus status)
{
    return status == LB_PASS || status == LB_FLAKYPASS;
}

/* Whether the test's commands ran. In a build-only run they only compiled it. */
static inline bool lb_status_ran(LbStatus status)
{
    return status >= LB_FAIL && status <= LB_PASS && status != LB_UNRESOLVED;
}

/* One byte of a run's status vector: a status, with a bit for a pass that printed a skip. */
typedef uint8_t LbCell;
enum { LB_CELL_HOLLOW = 0x10 };

static inline LbStatus lb_cell_status(LbCell cell)
{
    return (cell & 0x0f) < LB_STATUS_END ? (LbStatus)(cell & 0x0f) : LB_UNRESOLVED;
}

typedef enum { LB_MODE_FULL, LB_MODE_BUILD_ONLY, LB_MODE_RUN_ONLY } LbMode;
const char *lb_mode_name(LbMode mode);
bool lb_mode_parse(const char *word, LbMode *mode);
