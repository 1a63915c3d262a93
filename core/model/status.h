/* lit's ten result codes, and the modes of a run. */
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

/* The runner reached the test and gave it a verdict, if only that it is unsupported. */
static inline bool lb_status_finished(LbStatus status)
{
    return status < LB_SKIPPED;
}

/* For a stored number, which may be damaged. */
static inline LbStatus lb_status_of_number(uint32_t number)
{
    return number < LB_STATUS_END ? (LbStatus)number : LB_UNRESOLVED;
}

/* Between counts by status and {status: count}. Reading returns their sum. */
json_t *lb_counts_to_json(const int64_t *counts);
int64_t lb_counts_from_json(const json_t *json, int64_t *counts);

typedef enum { LB_MODE_FULL, LB_MODE_BUILD_ONLY, LB_MODE_RUN_ONLY } LbMode;
const char *lb_mode_name(LbMode mode);
bool lb_mode_parse(const char *word, LbMode *mode);
