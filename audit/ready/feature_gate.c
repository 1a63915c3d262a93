/* Whether each feature that the config requires was exercised. */
#include "audit/ready/remedy.h"

static LbTruth is_met(const LbFeature *feature)
{
    if (feature->state == LB_FEATURE_UNKNOWN)
        return LB_UNKNOWN;
    return lb_truth(feature->state == LB_FEATURE_EXERCISED && !feature->only_guards);
}

static const char *shortfall_of(const LbFeature *feature)
{
    if (feature->state == LB_FEATURE_UNKNOWN && feature->needs->len && feature->needs_known)
        return "no run shows it exercised, but a missing or incomplete run leaves that open";
    if (feature->state == LB_FEATURE_UNKNOWN)
        return "the inputs do not show whether it was exercised; add each lane's features.txt, and "
               "lit's --tests DIR or the feature's 'tests' globs";
    if (feature->only_guards)
        return "only through guards";
    return feature->only_failing ? "only failing" : "never exercised";
}

void lb_add_feature_gate(LbReadiness *readiness)
{
    g_autoptr(GPtrArray) sections = lb_config_sections(readiness->history->config, "feature");
    const GPtrArray *features = sections->len ? lb_survey_features(readiness->survey) : NULL;
    LbGate *gate = NULL;
    LbTruth all = LB_TRUE;
    g_autoptr(LbStrings) unmet = lb_strings_new();
    LB_EACH (const LbFeature, feature, features) {
        if (!feature->required || feature->echo)
            continue;
        if (!gate)
            gate = lb_gates_add(readiness->gates, "required-features",
                                "Required features not exercised");
        if (is_met(feature) == LB_TRUE)
            continue;
        const char *waiver = lb_waivers_cover(readiness->waivers, "feature-never-exercised",
                                              feature->name, NULL, NULL);
        if (!lb_gate_note(gate, waiver, "%s: %s", feature->name, shortfall_of(feature)))
            continue;
        all = MIN(all, is_met(feature));
        lb_strings_add(unmet, feature->name);
        for (size_t i = 0; i < feature->needs->len; i++)
            lb_strings_add(
                gate->tests,
                lb_history_name(readiness->history, g_array_index(feature->needs, LbNeed, i).test));
    }
    if (!gate)
        return;
    lb_strings_sort(gate->tests);
    lb_gate_count_details(gate, all, NULL);
    lb_offer_waiver(readiness, gate,
                    (LbSelection){.rule = "feature-never-exercised", .subjects = unmet});
}
