#include "core/config/addresses.h"

#include "core/base/text.h"

const char *lb_web_url(const char *url)
{
    static GRegex *web;
    return url && g_regex_match(lb_regex(&web, "(?i)^https?://\\S+$"), url, 0, NULL) ? url : NULL;
}

char *lb_configured_url(const LbConfig *config, const char *key, const char *owner,
                        const char *const *pairs)
{
    const char *pattern = lb_setting_text(lb_config_section(config, "links", owner), key);
    /* One repository's address must not be used for another's commits. */
    if (!pattern && lb_same(key, "source"))
        pattern = lb_setting_text(lb_config_section(config, "links", ""), key);
    if (!lb_web_url(pattern))
        return NULL;
    GString *url = g_string_new(pattern);
    for (; *pairs; pairs += 2) {
        g_autofree char *slot = g_strconcat("{", pairs[0], "}", NULL);
        g_autofree char *value = g_uri_escape_string(pairs[1] ? pairs[1] : "HEAD", "/", false);
        g_string_replace(url, slot, value, 0);
    }
    return g_string_free(url, false);
}

char *lb_commit_url(const LbConfig *config, const char *repository, const char *commit)
{
    return lb_configured_url(config, "commit", repository,
                             (const char *const[]){"sha", commit, NULL});
}

char *lb_compare_url(const LbConfig *config, const char *repository, const char *from,
                     const char *to)
{
    if (!from || !to)
        return NULL;
    return lb_configured_url(config, "compare", repository,
                             (const char *const[]){"from", from, "to", to, NULL});
}
