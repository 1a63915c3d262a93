#include "core/model/signs.h"

json_t *lb_signs_to_json(const LbSigns *signs)
{
    if (!signs->exit_codes && !signs->blank_passes && !signs->wall_ms)
        return NULL;
    return json_pack("{s:I, s:I, s:I}", "exit_codes", (json_int_t)signs->exit_codes, "blank_passes",
                     (json_int_t)signs->blank_passes, "wall_ms", (json_int_t)signs->wall_ms);
}

static int64_t amount(const json_t *json, const char *key)
{
    return CLAMP(lb_json_int(json, key), 0, INT32_MAX);
}

void lb_signs_add(LbSigns *signs, const json_t *json)
{
    signs->exit_codes += amount(json, "exit_codes");
    signs->blank_passes += amount(json, "blank_passes");
    signs->wall_ms += amount(json, "wall_ms");
}
