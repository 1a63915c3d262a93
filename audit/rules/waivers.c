#include "audit/rules/waivers.h"

#include "audit/fleet/selection.h"
#include "core/base/date.h"
#include "core/model/test_name.h"

typedef struct {
    const LbSection *section;
    char **rules, **subjects, **tests, **lanes;
    bool expired, used;
} Waiver;

struct LbWaivers {
    const LbHistory *history;
    GPtrArray *all;
};

static void free_waiver(void *data)
{
    Waiver *waiver = data;
    g_strfreev(waiver->rules);
    g_strfreev(waiver->subjects);
    g_strfreev(waiver->tests);
    g_strfreev(waiver->lanes);
    g_free(waiver);
}

LbWaivers *lb_waivers_new(const LbHistory *history)
{
    const LbConfig *config = history->config;
    int64_t date = history->build->date;
    LbWaivers *waivers = g_new0(LbWaivers, 1);
    waivers->history = history;
    waivers->all = g_ptr_array_new_with_free_func(free_waiver);
    g_autoptr(GPtrArray) sections = lb_config_sections(config, "waiver");
    LB_EACH (const LbSection, section, sections) {
        Waiver *waiver = g_new0(Waiver, 1);
        /* It holds through the whole day on which it expires. */
        *waiver = (Waiver){section,
                           lb_setting_list(section, "rule"),
                           lb_setting_list(section, "subject"),
                           lb_setting_list(section, "tests"),
                           lb_setting_lanes(config, section),
                           date / LB_DAY > (int64_t)lb_setting_number(section, "expires") / LB_DAY,
                           false};
        g_ptr_array_add(waivers->all, waiver);
    }
    return waivers;
}

void lb_waivers_free(LbWaivers *waivers)
{
    if (waivers)
        g_ptr_array_unref(waivers->all);
    g_free(waivers);
}

static bool allows(char *const *globs, const char *name)
{
    return !*globs || (name && lb_name_matches(name, globs));
}

const char *lb_waivers_cover(LbWaivers *waivers, const char *rule, const char *subject,
                             const char *test, const char *lane)
{
    const char *name = NULL;
    g_autoptr(GPtrArray) candidates =
        lb_candidates_for_test(waivers->history, "waiver", waivers->all, test, lane);
    LB_EACH (Waiver, waiver, candidates) {
        if (waiver->expired || !allows(waiver->rules, rule) || !allows(waiver->subjects, subject))
            continue;
        if (*waiver->lanes && !(lane && lb_lane_matches(lane, waiver->lanes)))
            continue;
        if (*waiver->tests &&
            !(test && lb_history_matches(waivers->history, test, lane, waiver->tests)))
            continue;
        waiver->used = true;
        name = name ? name : waiver->section->name;
    }
    return name;
}

static void free_summary(void *data)
{
    LbWaiverSummary *summary = data;
    g_free(summary->name);
    g_free(summary->reason);
    g_free(summary->tracker);
    g_free(summary);
}

static LbWaiverState state_of(const Waiver *waiver)
{
    if (waiver->expired)
        return LB_WAIVER_EXPIRED;
    return waiver->used ? LB_WAIVER_USED : LB_WAIVER_UNUSED;
}

GPtrArray *lb_waiver_summaries(const LbWaivers *waivers)
{
    GPtrArray *summaries = g_ptr_array_new_with_free_func(free_summary);
    LB_EACH (const Waiver, waiver, waivers->all) {
        const LbSection *section = waiver->section;
        LbWaiverSummary *summary = g_new(LbWaiverSummary, 1);
        *summary =
            (LbWaiverSummary){g_strdup(section->name), g_strdup(lb_setting_text(section, "reason")),
                              g_strdup(lb_setting_text(section, "tracker")),
                              (int64_t)lb_setting_number(section, "expires"), state_of(waiver)};
        g_ptr_array_add(summaries, summary);
    }
    return summaries;
}

bool lb_waivers_exist(const LbWaivers *waivers)
{
    return waivers->all->len > 0;
}
