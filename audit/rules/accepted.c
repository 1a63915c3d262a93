#include "audit/rules/accepted.h"

#include "audit/fleet/selection.h"
#include "core/base/date.h"

static void free_acceptance(void *data)
{
    LbAcceptance *acceptance = data;
    g_free(acceptance->name);
    g_free(acceptance->reason);
    g_strfreev(acceptance->tests);
    g_strfreev(acceptance->lanes);
    g_free(acceptance);
}

GPtrArray *lb_acceptances_new(const LbConfig *config, int64_t build_date)
{
    GPtrArray *acceptances = g_ptr_array_new_with_free_func(free_acceptance);
    g_autoptr(GPtrArray) sections = lb_config_sections(config, "accepted");
    LB_EACH (const LbSection, section, sections) {
        int64_t date = (int64_t)lb_setting_number(section, "date");
        LbAcceptance acceptance = {.name = g_strdup(section->name),
                                   .reason = g_strdup(lb_setting_text(section, "reason")),
                                   .tests = lb_setting_list(section, "tests"),
                                   .lanes = lb_setting_lanes(config, section),
                                   .date = date,
                                   .in_force = date / LB_DAY <= build_date / LB_DAY ||
                                               date <= lb_date_now() + LB_DAY};
        g_ptr_array_add(acceptances, g_memdup2(&acceptance, sizeof acceptance));
    }
    return acceptances;
}

LbAcceptance *lb_acceptance_for(const GPtrArray *acceptances, const LbHistory *history,
                                uint32_t test, const char *lane, int64_t since)
{
    g_autoptr(GPtrArray) candidates = lb_candidates_for_test(history, "accepted", acceptances,
                                                             lb_history_name(history, test), lane);
    LB_EACH (LbAcceptance, acceptance, candidates)
        if (acceptance->in_force && since / LB_DAY <= acceptance->date / LB_DAY &&
            (!*acceptance->lanes || lb_lane_matches(lane, acceptance->lanes)) &&
            lb_history_matches(history, lb_history_name(history, test), lane, acceptance->tests))
            return acceptance;
    return NULL;
}
