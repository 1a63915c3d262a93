#include "core/model/signs.h"

static const struct {
    const char *key;
    size_t offset;
} fields[] = {
    {"exit_codes", offsetof(LbSigns, exit_codes)},
    {"blank_passes", offsetof(LbSigns, blank_passes)},
    {"gtest_files", offsetof(LbSigns, gtest_files)},
    {"wall_ms", offsetof(LbSigns, wall_ms)},
    {"slowest_ms", offsetof(LbSigns, slowest_ms)},
    {"accounted", offsetof(LbSigns, accounted)},
    {"empty_listings", offsetof(LbSigns, empty_listings)},
    {"tool_failures", offsetof(LbSigns, tool_failures)},
    {"cut_passes", offsetof(LbSigns, cut_passes)},
};

json_t *lb_signs_to_json(const LbSigns *signs)
{
    json_auto_t *json = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        if (G_STRUCT_MEMBER(int64_t, signs, fields[i].offset))
            lb_json_set_int(json, fields[i].key, G_STRUCT_MEMBER(int64_t, signs, fields[i].offset));
    return json_object_size(json) ? g_steal_pointer(&json) : NULL;
}

void lb_signs_add(LbSigns *signs, const json_t *json)
{
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        G_STRUCT_MEMBER(int64_t, signs, fields[i].offset) +=
            CLAMP(lb_json_int(json, fields[i].key), 0, INT32_MAX);
}

void lb_signs_keep(LbSigns signs, json_t *facts)
{
    lb_signs_add(&signs, json_object_get(facts, "signs"));
    json_t *sum = lb_signs_to_json(&signs);
    if (sum)
        json_object_set_new(facts, "signs", sum);
}

LbSigns lb_signs_of(const json_t *facts)
{
    LbSigns signs = {0};
    lb_signs_add(&signs, json_object_get(facts, "signs"));
    return signs;
}
