#include "audit/rules/waivers.h"

#include "core/base/date.h"
#include "core/model/test_name.h"

typedef struct {
    const LbSection *section;
    char **rules, **subjects, **tests, **lanes;
    bool expired, used;
} Waiver;

struct LbWaivers {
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

LbWaivers *lb_waivers_new(const LbConfig *config, int64_t date)
{
    LbWaivers *waivers = g_new0(LbWaivers, 1);
    waivers->all = g_ptr_array_new_with_free_func(free_waiver);
    g_autoptr(GPtrArray) sections = lb_config_sections(config, "waiver");
    LB_EACH (const LbSection, section, sections) {
        Waiver *waiver = g_new0(Waiver, 1);
        /* It holds through the whole day on which it expires. */
        *waiver = (Waiver){section,
                           lb_setting_list(section, "rule"),
                           lb_setting_list(section, "subject"),
                           lb_setting_list(section, "tests"),
                           lb_setting_list(section, "lanes"),
                           date / LB_DAY > (int64_t)lb_setting_number(section, "expires") / LB_DAY,
                           false};
        for (char **lane = waiver->lanes; *lane; lane++) {
            g_autofree char *written = *lane;
            *lane = g_strdup(lb_config_lane_name(config, written));
        }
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
    LB_EACH (Waiver, waiver, waivers->all) {
        if (waiver->expired || !allows(waiver->rules, rule) || !allows(waiver->subjects, subject) ||
            !allows(waiver->tests, test) || !allows(waiver->lanes, lane))
            continue;
        waiver->used = true;
        name = name ? name : waiver->section->name;
    }
    return name;
}

json_t *lb_waivers_json(const LbWaivers *waivers)
{
    json_t *list = json_array();
    LB_EACH (const Waiver, waiver, waivers->all) {
        const LbSection *section = waiver->section;
        json_array_append_new(
            list, json_pack("{s:s, s:s, s:s, s:s?, s:s}", "name", section->name, "state",
                            waiver->expired ? "expired"
                            : waiver->used  ? "used"
                                            : "unused",
                            "reason", lb_setting_text(section, "reason"), "tracker",
                            lb_setting_text(section, "tracker"), "expires",
                            lb_date_day((int64_t)lb_setting_number(section, "expires")).text));
    }
    return list;
}

bool lb_waivers_exist(const LbWaivers *waivers)
{
    return waivers->all->len > 0;
}
