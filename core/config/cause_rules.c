#include "core/config/cause_rules.h"

#include "core/base/text.h"

static GRegex *compile(const char *pattern)
{
    return g_regex_new(pattern, G_REGEX_OPTIMIZE | G_REGEX_MULTILINE | LB_REGEX_FLAGS, 0, NULL);
}

LbCauseRule *lb_cause_rule_new(const LbSection *section, bool weak, bool built_in)
{
    const char *line = lb_setting_text(section, "line"), *needs = lb_setting_text(section, "needs");
    LbCauseRule rule = {.pattern = lb_setting_text(section, "pattern"),
                        .line = lb_filled(line) ? line : NULL,
                        .weak = weak,
                        .built_in = built_in};
    if (!*rule.pattern)
        return NULL;
    rule.needs = needs ? g_strsplit(needs, "|", -1) : NULL;
    return g_memdup2(&rule, sizeof rule);
}

void lb_cause_rule_free(LbCauseRule *rule)
{
    g_clear_pointer(&rule->regex, g_regex_unref);
    g_strfreev(rule->needs);
    g_free(rule);
}

const GRegex *lb_cause_rule_regex(LbCauseRule *rule)
{
    if (g_once_init_enter(&rule->regex))
        g_once_init_leave(&rule->regex, compile(rule->pattern));
    return rule->regex;
}

bool lb_cause_rule_check(const LbSection *section, int *line, GError **error)
{
    const LbSetting *pattern = lb_section_find(section, "pattern"),
                    *template = lb_section_find(section, "line");
    if (!pattern)
        return lb_fail(error, "[cause %s] needs 'pattern'", section->name);
    if (!template)
        return true;
    *line = template->line;
    if (!g_regex_check_replacement(template->value, NULL, error))
        return false;
    g_autoptr(GRegex) regex = compile(pattern->value);
    for (const char *at = template->value; (at = strchr(at, '\\')); at += 2)
        if (g_ascii_digit_value(at[1]) > g_regex_get_capture_count(regex))
            return lb_fail(error, "'line' uses \\%c, and the pattern has no such group", at[1]);
    return true;
}
