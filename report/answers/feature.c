#include "report/answers/feature.h"

json_t *lb_feature_json(const LbStrings *lanes, const LbFeature *feature)
{
    json_t *json =
        json_pack("{s:s, s:s, s:[], s:[], s:o?, s:b, s:s?, s:{}}", "name", feature->name, "state",
                  lb_feature_state_name(feature->state), "lanes", "exercised_on", "tests",
                  lb_feature_has_count(feature) ? json_integer(feature->needs->len) : NULL,
                  "required", feature->required, "caveat", lb_feature_caveat(feature), "by_lane");
    lb_json_set_text(json, "capability", feature->capability);
    for (size_t i = 0; i < lanes->len; i++) {
        const char *lane = lanes->pdata[i];
        if (feature->has[i] == LB_TRUE)
            lb_json_add_text(lb_json_list(json, "lanes"), lane);
        if (feature->exercised[i])
            lb_json_add_text(lb_json_list(json, "exercised_on"), lane);
        json_object_set_new(lb_json_child(json, "by_lane"), lane,
                            json_pack("{s:o, s:I}", "has", lb_truth_json(feature->has[i]),
                                      "exercised", (json_int_t)feature->exercised[i]));
    }
    return json;
}

char *lb_feature_title(const LbFeature *feature)
{
    if (!feature->capability || lb_same(feature->capability, feature->name))
        return g_strdup(feature->name);
    return g_strdup_printf("%s (%s)", feature->capability, feature->name);
}

LbTone lb_feature_tone(const LbFeature *feature)
{
    return feature->state == LB_FEATURE_EXERCISED && !lb_feature_caveat(feature) ? LB_GOOD
                                                                                 : LB_CAUTION;
}
