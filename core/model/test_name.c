#include "core/model/test_name.h"

#include "core/base/text.h"

/* libomptarget's suites are "libomptarget :: TRIPLE", so a word between two separators, with a
 * file after it, is still the suite. */
static const char *end_of_suite(const char *name)
{
    const char *first = strstr(name, LB_NAME_SEPARATOR);
    if (!first)
        return NULL;
    const char *word = first + strlen(LB_NAME_SEPARATOR);
    const char *second = word + strcspn(word, " /");
    const char *path = lb_text_after(second, LB_NAME_SEPARATOR);
    return path && lb_path_names_file(path) ? second : first;
}

bool lb_path_names_file(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && dot > path && g_ascii_islower(dot[1]) && !strpbrk(dot, " /([");
}

char *lb_name_suite(const char *name)
{
    const char *separator = end_of_suite(name);
    return g_strndup(name, separator ? (size_t)(separator - name) : 0);
}

const char *lb_name_path(const char *name)
{
    const char *separator = end_of_suite(name);
    return separator ? separator + strlen(LB_NAME_SEPARATOR) : name;
}

const char *lb_name_file(const char *name)
{
    const char *path = lb_name_path(name);
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *lb_name_portable_path(const char *name)
{
    static GRegex *built;
    const char *path = lb_name_path(name);
    g_auto(GStrv) parts =
        *path == '/' ? lb_regex_groups(lb_regex(&built, "^.*/test/(.*[._]gen[._]\\w+/.+)$"), path)
                     : NULL;
    return parts ? path + strlen(path) - strlen(parts[1]) : path;
}

char *lb_name_mangle(const char *name)
{
    const char *path = lb_name_path(name);
    const char *file = lb_name_file(name);
    if (path == name)
        return g_strdelimit(g_strdup(name), ".", '_');
    g_autofree char *suite = g_strdelimit(lb_name_suite(name), ".", '-');
    g_autofree char *folder = g_strdelimit(g_strndup(path, (size_t)(file - path)), ".", '_');
    /* xunit writes a top-level test as if its folder were named after the suite. */
    bool like_top_level = g_str_has_prefix(folder, suite) && strlen(folder) == strlen(suite) + 1;
    return g_strconcat(suite, LB_NAME_SEPARATOR, like_top_level ? "" : folder, file, NULL);
}

char *lb_name_enabled(const char *name)
{
    static GRegex *mark;
    if (!strstr(name, "DISABLED_"))
        return NULL;
    return g_regex_replace_literal(lb_regex(&mark, "(?<![^ ./])DISABLED_"), name, -1, 0, "", 0,
                                   NULL);
}

LbNameForms lb_name_forms(const char *name)
{
    const char *rest = lb_text_after(strstr(name, LB_NAME_SEPARATOR), LB_NAME_SEPARATOR);
    const char *path = lb_name_path(name);
    return (LbNameForms){{name, rest, path == rest ? NULL : path, NULL}};
}

bool lb_name_matches(const char *name, char *const *globs)
{
    LbNameForms forms = lb_name_forms(name);
    LB_EACH_STRING (glob, globs)
        LB_EACH_STRING (form, forms.all)
            if (g_pattern_match_simple(glob, form))
                return true;
    return false;
}

bool lb_name_is_shard(const char *name)
{
    static GRegex *shard;
    if (!g_ascii_isdigit(*lb_name_file(name)))
        return false;
    g_auto(GStrv) parts = lb_regex_groups(
        lb_regex(&shard, "/[^/]+/(0|[1-9]\\d{0,5})/([1-9]\\d{0,5})$"), lb_name_path(name));
    return parts && g_ascii_strtoll(parts[1], NULL, 10) < g_ascii_strtoll(parts[2], NULL, 10);
}

bool lb_name_is_placeholder(const char *name, bool among_gtest_cases)
{
    return g_str_has_suffix(name, LB_SUITE_ERROR) || strstr(name, LB_UNNAMED_CASE) ||
           g_str_has_suffix(name, LB_UNLISTED_CASES) ||
           (among_gtest_cases && lb_name_is_shard(name));
}
