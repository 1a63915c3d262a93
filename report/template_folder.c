#include "report/template_folder.h"

#include "core/base/asset.h"
#include "core/base/strings.h"
#include "core/base/text.h"

static bool is_added_style(const char *name)
{
    return g_str_has_suffix(name, ".css") && !lb_asset(name);
}

static bool read_template(LbTemplateFolder *own, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(own->folder, name, NULL);
    g_autofree char *saved = NULL;
    size_t size;
    if (!g_file_get_contents(path, &saved, &size, error))
        return false;
    if (!g_utf8_validate_len(saved, size, NULL))
        return lb_fail(error, "%s: it is not UTF-8; save it as that", path);
    const char *after_mark = lb_text_after(saved, "\xEF\xBB\xBF");
    char *text = g_strdup(after_mark ? after_mark : saved);
    lb_text_end_lines(text);
    g_hash_table_insert(own->texts, g_strdup(name), text);
    return true;
}

/* A misspelt name would otherwise change nothing, and say nothing. */
static bool check_is_used(const LbTemplateFolder *own, const GPtrArray *names, const char *name,
                          GError **error)
{
    if (lb_asset(name) || is_added_style(name))
        return true;
    LB_EACH (const char, other, names)
        if (other != name && strstr(lb_template_text(own, other), name))
            return true;
    return lb_fail(error, "%s/%s: it replaces no template, and none here includes it", own->folder,
                   name);
}

LbTemplateFolder *lb_template_folder_read(const char *folder, GError **error)
{
    static GRegex *wanted;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    if (!listing)
        return NULL;
    g_autoptr(LbTemplateFolder) own = g_new(LbTemplateFolder, 1);
    *own = (LbTemplateFolder){g_strdup(folder), lb_table_new(g_free)};
    for (const char *name; (name = g_dir_read_name(listing));)
        if (g_regex_match(lb_regex(&wanted, "^[^.].*\\.(html?|svg|css|js)$"), name, 0, NULL) &&
            !read_template(own, name, error))
            return NULL;
    g_autoptr(GPtrArray) names = lb_sorted_keys(own->texts);
    LB_EACH (const char, name, names)
        if (!check_is_used(own, names, name, error))
            return NULL;
    if (!names->len) {
        lb_fail(error, "%s: it has no .html, .svg, .css or .js file", folder);
        return NULL;
    }
    return g_steal_pointer(&own);
}

void lb_template_folder_free(LbTemplateFolder *own)
{
    g_free(own->folder);
    g_hash_table_unref(own->texts);
    g_free(own);
}

const char *lb_template_text(const LbTemplateFolder *own, const char *name)
{
    const char *text = own ? g_hash_table_lookup(own->texts, name) : NULL;
    return text ? text : lb_asset(name);
}

char *lb_template_path(const LbTemplateFolder *own, const char *name)
{
    return own && g_hash_table_contains(own->texts, name)
               ? g_build_filename(own->folder, name, NULL)
               : g_strdup(name);
}

void lb_append_added_styles(GString *out, const LbTemplateFolder *own)
{
    g_autoptr(GPtrArray) names = own ? lb_sorted_keys(own->texts) : NULL;
    LB_EACH (const char, name, names)
        if (is_added_style(name))
            g_string_append_printf(out, "%s\n", lb_template_text(own, name));
}
