#include "core/model/status.h"

static const char *const status_names[LB_STATUS_END] = {
    NULL,    "FAIL", "TIMEOUT",     "UNRESOLVED", "XPASS",    "FLAKYPASS",
    "XFAIL", "PASS", "UNSUPPORTED", "SKIPPED",    "EXCLUDED",
};

static const char *const mode_names[] = {"full", "build-only", "run-only"};

const char *lb_status_name(LbStatus status)
{
    return status_names[status];
}

LbStatus lb_status_parse(const char *word)
{
    for (LbStatus status = LB_FAIL; word && status < LB_STATUS_END; status++)
        if (g_ascii_strcasecmp(word, status_names[status]) == 0)
            return status;
    return LB_NO_RESULT;
}

const char *lb_mode_name(LbMode mode)
{
    return mode_names[mode];
}

bool lb_mode_parse(const char *word, LbMode *mode)
{
    if (!word)
        return false;
    g_autofree char *hyphenated = g_strdelimit(g_strdup(word), "_ ", '-');
    for (size_t i = 0; i < G_N_ELEMENTS(mode_names); i++) {
        if (g_ascii_strcasecmp(hyphenated, mode_names[i]) == 0) {
            *mode = (LbMode)i;
            return true;
        }
    }
    return false;
}
