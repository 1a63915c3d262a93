#include "report/site/links.h"

#include "core/model/test_name.h"

char *lb_page_href(const LbSite *site, const char *page, const char *key, const char *value)
{
    GString *href = g_string_new(NULL);
    g_string_printf(href, site->options->single_file ? "#page=%s" : "%s.html", page);
    if (key) {
        g_string_append_printf(href, "%c%s=", site->options->single_file ? '&' : '#', key);
        g_string_append_uri_escaped(href, value, "/:", false);
    }
    return g_string_free(href, false);
}

void lb_view_set_href(const LbSite *site, json_t *view, const char *page, const char *key,
                      const char *value)
{
    g_autofree char *href = lb_page_href(site, page, key, value);
    lb_json_set_text(view, "href", href);
}

char *lb_source_url(const LbSite *site, uint32_t test, const char *file, int64_t line)
{
    const char *name = lb_history_name(site->history, test);
    g_autofree char *suite = lb_name_suite(name);
    g_autofree char *number = g_strdup_printf("%d", (int)MAX(line, 1));
    return lb_configured_url(site->history->config, "source", suite,
                             (const char *const[]){"path", file ? file : lb_name_path(name), "line",
                                                   number, "sha", site->commit, NULL});
}
