/* What the text of a skip says about features. */
#pragma once

#include "core/base/base.h"

typedef enum {
    LB_SKIP_UNEXPLAINED,
    LB_SKIP_OWN_WORDS,
    /* From xunit, which judges by global features: proof of a need, not of what a device lacks. */
    LB_SKIP_NEEDS,
    LB_SKIP_REQUIRES,    /* each expression was false */
    LB_SKIP_UNSUPPORTED, /* each expression was true */
} LbSkipKind;

/* A later kind says more. `expressions`, if given, is set to their comma-separated list or NULL. */
LbSkipKind lb_skip_reason_read(const char *reason, const char **expressions);
