#include "core/model/skip_reason.h"

#include "core/base/text.h"

LbSkipKind lb_skip_reason_read(const char *reason, const char **expressions)
{
    static const struct {
        const char *opening;
        LbSkipKind kind;
    } wordings[] = {
        {"Test requires the following unavailable features: ", LB_SKIP_REQUIRES},
        {"Test requires the following features: ", LB_SKIP_REQUIRES},
        {"Test does not support the following features and/or targets: ", LB_SKIP_UNSUPPORTED},
        {"Missing required feature(s): ", LB_SKIP_NEEDS},
        {"Skipping because of: ", LB_SKIP_NEEDS},
        {"Unsupported configuration", LB_SKIP_UNEXPLAINED},
        {"No supported devices to run the test on", LB_SKIP_UNEXPLAINED},
    };
    if (expressions)
        *expressions = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(wordings); i++) {
        const char *rest = lb_text_after(reason, wordings[i].opening);
        if (!rest)
            continue;
        if (expressions && wordings[i].kind != LB_SKIP_UNEXPLAINED)
            *expressions = rest;
        return wordings[i].kind;
    }
    return lb_filled(reason) ? LB_SKIP_OWN_WORDS : LB_SKIP_UNEXPLAINED;
}
