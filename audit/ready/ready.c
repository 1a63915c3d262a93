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

static bool closed_any(const void *acceptance, G_GNUC_UNUSED const void *unused)
{
    return ((const LbAcceptance *)acceptance)->closed > 0;
}

LbReadyAnswer *lb_ready(LbSurvey *survey, const LbEvents *events, LbWaivers *waivers, int64_t now)
{
    const LbBuild *build = survey->history->build, *against = events->against;
    g_autoptr(LbStrings) offered = lb_strings_new();
    LbReadiness readiness = {.survey = survey,
                             .window = survey->window,
                             .history = survey->history,
                             .events = events,
                             .against = against,
                             .waivers = waivers,
                             .accepted = lb_acceptances_new(survey->history->config, build->date),
                             .now = now,
                             .gates = lb_gates_new(),
                             .offered = offered};
    readiness.roster = lb_roster(&readiness);
    for (size_t i = 0; i < G_N_ELEMENTS(gate_makers); i++)
        gate_makers[i](&readiness);
    LbReadyAnswer *answer = g_new(LbReadyAnswer, 1);
    *answer = (LbReadyAnswer){.branch = g_strdup(build->branch),
                              .build = g_strdup(build->name),
                              .against = g_strdup(against ? against->name : NULL),
                              .date = build->date,
                              .verdict = verdict_of(readiness.gates),
                              .gates = readiness.gates,
                              .waivers = lb_waiver_summaries(waivers),
                              .accepted = readiness.accepted,
                              .roster = readiness.roster,
                              .passed_over = lb_passed_over(survey->window)};
    lb_array_keep(answer->accepted, closed_any, NULL);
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
    g_ptr_array_unref(answer->accepted);
    g_ptr_array_unref(answer->roster);
    g_ptr_array_unref(answer->passed_over.files);
    g_free(answer);
}
