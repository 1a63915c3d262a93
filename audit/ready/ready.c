#include "audit/ready/ready.h"

/* In the order in which they are shown. */
static void (*const gate_makers[])(LbReadiness *readiness) = {
    lb_add_result_gates,  lb_add_feature_gate,     lb_add_lane_gates,
    lb_add_revision_gate, lb_add_expectation_gate, lb_add_age_gate,
};

static LbVerdict verdict_of(const GPtrArray *gates)
{
    static const LbVerdict verdicts[] = {
        [LB_FALSE] = LB_NOT_READY, [LB_UNKNOWN] = LB_INSUFFICIENT_EVIDENCE, [LB_TRUE] = LB_READY};
    LbTruth all = LB_TRUE;
    LB_EACH (const LbGate, gate, gates)
        all = MIN(all, gate->passed);
    return verdicts[all];
}

LbReadyAnswer *lb_ready(LbSurvey *survey, const LbEvents *events, LbWaivers *waivers, int64_t now)
{
    const LbBuild *build = survey->history->build, *against = events->against;
    LbReadiness readiness = {survey, survey->window, survey->history, events, against, waivers,
                             now,    lb_gates_new()};
    for (size_t i = 0; i < G_N_ELEMENTS(gate_makers); i++)
        gate_makers[i](&readiness);
    LbReadyAnswer *answer = g_new(LbReadyAnswer, 1);
    *answer = (LbReadyAnswer){g_strdup(build->branch),
                              g_strdup(build->name),
                              g_strdup(against ? against->name : NULL),
                              build->date,
                              verdict_of(readiness.gates),
                              readiness.gates,
                              lb_waiver_summaries(waivers),
                              NULL};
    return answer;
}

void lb_ready_answer_free(LbReadyAnswer *answer)
{
    if (!answer)
        return;
    g_free(answer->branch);
    g_free(answer->build);
    g_free(answer->against);
    g_ptr_array_unref(answer->gates);
    g_ptr_array_unref(answer->waivers);
    g_clear_pointer(&answer->warnings, g_ptr_array_unref);
    g_free(answer);
}
