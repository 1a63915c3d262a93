/* The lines of TAP 12 to 14, and of the kernel's KTAP. */
#pragma once

#include "core/model/status.h"

typedef enum {
    LB_TAP_OTHER,
    LB_TAP_VERSION,
    LB_TAP_PLAN,
    LB_TAP_RESULT,
    LB_TAP_SUBTEST, /* names the test that is about to run */
    LB_TAP_COMMENT,
    LB_TAP_BAIL_OUT,
} LbTapKind;

typedef struct {
    LbTapKind kind;
    size_t indent;
    int64_t number; /* of a result, or in the plan; -1 for none */
    LbStatus status;
    char *name, *reason;
    bool is_kernel; /* only KUnit or kselftest writes such a line */
} LbTapLine;

LbTapLine lb_tap_line_parse(const char *whole);
void lb_tap_line_clear(LbTapLine *line);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LbTapLine, lb_tap_line_clear)
