#include "core/model/status.h"

#include "core/base/json.h"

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

json_t *lb_counts_to_json(const int64_t *counts)
{
    json_t *json = json_object();
    for (LbStatus status = LB_FAIL; status < LB_STATUS_END; status++)
        if (counts[status] > 0)
            lb_json_set_int(json, lb_status_name(status), counts[status]);
    return json;
}

int64_t lb_counts_from_json(const json_t *json, int64_t *counts)
{
    int64_t total = 0;
    for (LbStatus status = LB_FAIL; json && status < LB_STATUS_END; status++) {
        counts[status] = CLAMP(lb_json_int(json, lb_status_name(status)), 0, G_MAXUINT32);
        total += counts[status];
    }
    return total;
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
