#include "report/site/links.h"

#include "core/model/test_name.h"
#include "report/site/grid.h"
#include "store/joins.h"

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
    lb_view_take_href(view, "href", lb_page_href(site, page, key, value));
}

char *lb_build_href(const LbSite *site, const char *build)
{
    LB_EACH (const LbNight, night, site->nights)
        if (lb_same(night->build->name, build))
            return lb_page_href(site, "builds", "build", build);
    return NULL;
}

char *lb_test_href(const LbSite *site, const char *test)
{
    uint32_t id = lb_store_test_id(site->history->store, test);
    bool has_page = id < site->history->test_count && site->grid->has_page[id];
    return has_page ? lb_page_href(site, "test", "name", test) : NULL;
}

void lb_view_take_href(json_t *view, const char *key, char *href)
{
    lb_json_set_text(view, key, href);
    g_free(href);
}

/* The suite whose [links] apply: the test's own, else one that it was reported under. */
static char *linked_suite(const LbHistory *history, uint32_t test)
{
    g_autoptr(GPtrArray) names = lb_store_reported_names(history->store, test, NULL);
    g_ptr_array_sort(names, lb_compare_strings);
    g_ptr_array_insert(names, 0, (void *)lb_history_name(history, test));
    LB_EACH (const char, name, names) {
        g_autofree char *suite = lb_name_suite(name);
        g_autofree char *first = g_strndup(name, strcspn(suite, ":"));
        if (lb_config_section(history->config, "links", suite))
            return g_steal_pointer(&suite);
        if (lb_config_section(history->config, "links", g_strchomp(first)))
            return g_steal_pointer(&first);
    }
    return g_strdup("");
}

char *lb_source_url(const LbSite *site, uint32_t test, const char *file, int64_t line)
{
    const char *name = lb_history_name(site->history, test);
    g_autofree char *suite = linked_suite(site->history, test);
    g_autofree char *number = g_strdup_printf("%d", (int)MAX(line, 1));
    return lb_configured_url(site->history->config, "source", suite,
                             (const char *const[]){"path", file ? file : lb_name_path(name), "line",
                                                   number, "sha", site->commit, NULL});
}
