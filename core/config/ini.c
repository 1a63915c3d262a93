#include "core/config/ini.h"

#include "core/base/text.h"

enum { MOST_SECTIONS = 50000, MOST_KEYS = 200 };

static void free_setting(void *data)
{
    LbSetting *setting = data;
    g_free(setting->key);
    g_free(setting->value);
    g_free(setting);
}

static void free_section(void *data)
{
    LbSection *section = data;
    g_free(section->kind);
    g_free(section->name);
    g_ptr_array_unref(section->settings);
    g_free(section);
}

static guint hash_section(const void *data)
{
    const LbSection *section = data;
    return g_str_hash(section->kind) ^ g_str_hash(section->name);
}

static gboolean is_same_section(const void *a, const void *b)
{
    const LbSection *left = a, *right = b;
    return lb_same(left->kind, right->kind) && lb_same(left->name, right->name);
}

void lb_ini_free(LbIni *ini)
{
    g_hash_table_unref(ini->by_name);
    g_hash_table_unref(ini->by_kind);
    g_ptr_array_unref(ini->sections);
    g_free(ini);
}

LbSection *lb_ini_find(const LbIni *ini, const char *kind, const char *name)
{
    return g_hash_table_lookup(ini->by_name,
                               &(LbSection){.kind = (char *)kind, .name = (char *)name});
}

const LbSetting *lb_section_find(const LbSection *section, const char *key)
{
    LB_EACH (const LbSetting, setting, section ? section->settings : NULL)
        if (lb_same(setting->key, key))
            return setting;
    return NULL;
}

static char *unquoted(const char *text)
{
    size_t length = strlen(text);
    bool quoted = length >= 2 && (*text == '"' || *text == '\'') &&
                  strchr(text + 1, *text) == text + length - 1;
    return quoted ? g_strndup(text + 1, length - 2) : g_strdup(text);
}

static bool add_section(LbIni *ini, char **groups, int line, GError **error)
{
    LbSection *section = g_new0(LbSection, 1);
    *section = (LbSection){g_ascii_strdown(groups[1], -1), unquoted(groups[2]), line,
                           g_ptr_array_new_with_free_func(free_setting)};
    const LbSection *earlier = lb_ini_find(ini, section->kind, section->name);
    g_ptr_array_add(ini->sections, section);
    if (ini->sections->len > MOST_SECTIONS)
        return lb_fail(error, "more sections than the limit of %s", lb_number(MOST_SECTIONS).text);
    if (earlier)
        return lb_fail(error, "the section [%s%s%s] is given twice; first on line %d",
                       section->kind, *section->name ? " " : "", section->name, earlier->line);
    g_hash_table_add(ini->by_name, section);
    g_ptr_array_add(lb_array_named(ini->by_kind, section->kind, NULL), section);
    return true;
}

static bool add_setting(GPtrArray *sections, char **groups, int line, GError **error)
{
    if (!sections->len)
        return lb_fail(error, "'%s' comes before any [section]", groups[1]);
    LbSection *section = sections->pdata[sections->len - 1];
    if (section->settings->len == MOST_KEYS)
        return lb_fail(error, "more keys in one section than the limit of %d", MOST_KEYS);
    LbSetting *setting = g_new0(LbSetting, 1);
    *setting = (LbSetting){g_strdelimit(g_ascii_strdown(groups[1], -1), "_", '-'),
                           unquoted(groups[2]), line};
    const LbSetting *earlier = lb_section_find(section, setting->key);
    g_ptr_array_add(section->settings, setting);
    if (earlier)
        return lb_fail(error, "the key '%s' is given twice; first on line %d", setting->key,
                       earlier->line);
    return true;
}

static bool parse_line(LbIni *ini, const char *text, int line, GError **error)
{
    static GRegex *heading, *assignment;
    g_auto(GStrv) section = lb_regex_groups(
        lb_regex(&heading, "^\\[\\s*([\\w-]+)[\\s:]*(.*?)\\s*\\]\\s*(?:[#;].*)?$"), text);
    if (section)
        return add_section(ini, section, line, error);
    /* A comment needs a space after its #, so that "see #123" stays whole. */
    g_auto(GStrv) setting =
        lb_regex_groups(lb_regex(&assignment, "^([\\w-]+)\\s*[=:]\\s*(.*?)(?:\\s+#\\s.*)?$"), text);
    if (setting)
        return add_setting(ini->sections, setting, line, error);
    return lb_fail(error, "expected '[section]' or 'key = value', not '%.60s'", text);
}

LbIni *lb_ini_parse(const char *text, const char *path, GError **error)
{
    g_autoptr(LbIni) ini = g_new(LbIni, 1);
    *ini = (LbIni){g_ptr_array_new_with_free_func(free_section),
                   g_hash_table_new(hash_section, is_same_section),
                   lb_table_new((GDestroyNotify)g_ptr_array_unref)};
    g_autofree char *copy = lb_text_as_typed(text);
    char *cursor = copy;
    int number = 0;
    for (char *line; (line = lb_text_next_line(&cursor));) {
        number++;
        g_strstrip(line);
        if (*line && *line != '#' && *line != ';' && !parse_line(ini, line, number, error)) {
            g_prefix_error(error, "%s:%d: ", path, number);
            return NULL;
        }
    }
    return g_steal_pointer(&ini);
}

const char *lb_setting_text(const LbSection *section, const char *key)
{
    const LbSetting *setting = lb_section_find(section, key);
    return setting ? setting->value : NULL;
}

char **lb_setting_list(const LbSection *section, const char *key)
{
    return lb_text_split(lb_setting_text(section, key), ";,");
}
