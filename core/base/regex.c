#include "core/base/regex.h"

GRegex *lb_regex(GRegex **slot, const char *pattern)
{
    if (g_once_init_enter(slot)) {
        GRegex *regex = g_regex_new(pattern, G_REGEX_OPTIMIZE | LB_REGEX_FLAGS, 0, NULL);
        g_assert(regex);
        g_once_init_leave(slot, regex);
    }
    return *slot;
}

char **lb_regex_groups(const GRegex *regex, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match))
        return NULL;
    int count = g_regex_get_capture_count(regex) + 1;
    int matched = g_match_info_get_match_count(match);
    char **groups = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++)
        groups[i] = i < matched ? g_match_info_fetch(match, i) : g_strdup("");
    return groups;
}
