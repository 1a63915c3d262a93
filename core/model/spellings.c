#include "core/model/spellings.h"

#include "core/base/text.h"
#include "core/model/test_name.h"

#define QUALIFIER " (in "

char *lb_name_of_piglit_case(const char *class, const char *name)
{
    const char *groups = lb_text_after(class, "piglit.");
    if (!groups)
        return NULL;
    /* piglit escapes the dots of a name, so one that is left starts its --junit_suffix. */
    g_autofree char *all =
        g_strdup_printf("%s%s%.*s", groups, *groups ? "." : "", (int)strcspn(name, "."), name);
    g_auto(GStrv) parts = g_strsplit(all, ".", -1);
    /* It keeps clear of two words that Jenkins reserves. */
    for (char **part = parts; *part; part++)
        if (lb_same(*part, "api_") || lb_same(*part, "search_"))
            *strchr(*part, '_') = '\0';
    return g_strjoinv("/", parts);
}

char *lb_name_of_old_piglit_case(const char *name)
{
    if (!lb_text_after(name, "piglit"))
        return NULL;
    g_autofree char *suite = lb_name_suite(name);
    const char *path = lb_name_path(name), *slash = strchr(path, '/');
    if (!lb_same(suite, "piglit") || !slash)
        return lb_name_of_piglit_case(suite, path);
    g_autofree char *class = g_strdup_printf("piglit.%.*s", (int)(slash - path), path);
    return lb_name_of_piglit_case(class, slash + 1);
}

/* The suite's name may itself hold the separator, as libomptarget's does. */
char *lb_name_as_if_lit(const char *name)
{
    const size_t gap = strlen(LB_NAME_SEPARATOR);
    const char *dot = strchr(name, '.'), *end = dot ? strstr(dot, LB_NAME_SEPARATOR) : NULL;
    if (!end)
        return NULL;
    const char *folder = dot + 1;
    size_t suite = (size_t)(dot - name);
    const char *top_file =
        strncmp(folder, name, suite) ? NULL : lb_text_after(folder + suite, LB_NAME_SEPARATOR);
    if (!top_file && memchr(folder, '.', (size_t)(end - folder)))
        return NULL;
    char *as_lit = g_malloc(strlen(name) + gap), *at = mempcpy(as_lit, name, suite);
    at = mempcpy(at, LB_NAME_SEPARATOR, gap);
    if (!top_file)
        at = g_stpcpy(mempcpy(at, folder, (size_t)(end - folder)), "/");
    g_stpcpy(at, top_file ? top_file : end + gap);
    return as_lit;
}

char *lb_name_qualify(const char *name, const char *place)
{
    enum { LONGEST_PLACE = 200 };
    g_autofree char *line = lb_text_line(place);
    g_autofree char *start = lb_text_shorten(line, LONGEST_PLACE);
    if (!lb_same(start, line))
        return g_strdup_printf("%s" QUALIFIER "%s%08x)", name, start, g_str_hash(line));
    return g_strconcat(name, QUALIFIER, line, ")", NULL);
}

char *lb_name_unqualify(const char *name)
{
    const char *start = g_str_has_suffix(name, ")") ? g_strrstr(name, QUALIFIER) : NULL;
    return start ? g_strndup(name, (size_t)(start - name)) : NULL;
}

/* Pointers keep their order from one process to the next. The objects of Python and Java do not,
 * so they go by their order in `names`. */
static int compare_addresses(const void *a, const void *b)
{
    const char *left = *(char *const *)a, *right = *(char *const *)b;
    return strchr(left, '@') || strstr(left, " at 0x") ? 0 : strcmp(left, right);
}

GHashTable *lb_number_addresses(const GPtrArray *names, const LbConfig *config)
{
    const GRegex *address = lb_convention_pattern(config, "address");
    GHashTable *numbered = lb_table_new(g_free);
    g_autoptr(GHashTable) alike = lb_table_new((GDestroyNotify)g_ptr_array_unref);
    LB_EACH (char, name, names) {
        if (!g_regex_match(address, name, 0, NULL) ||
            !g_hash_table_insert(numbered, g_strdup(name), NULL))
            continue;
        g_autofree char *rest = g_regex_replace_literal(address, name, -1, 0, "\n", 0, NULL);
        if (rest)
            g_ptr_array_add(lb_array_named(alike, rest, NULL), name);
    }
    g_autoptr(GPtrArray) rests = lb_sorted_keys(alike);
    LB_EACH (const char, rest, rests) {
        GPtrArray *group = g_hash_table_lookup(alike, rest);
        g_ptr_array_sort(group, compare_addresses);
        for (guint i = 0; i < group->len; i++) {
            g_autofree char *label = g_strdup_printf("<address %u>", i + 1);
            g_hash_table_insert(numbered, g_strdup(group->pdata[i]),
                                lb_text_replace(rest, "\n", label));
        }
    }
    return numbered;
}

bool lb_names_have_address(const GPtrArray *names, const LbConfig *config)
{
    const GRegex *address = lb_convention_pattern(config, "address");
    LB_EACH (const char, name, names)
        if (g_regex_match(address, name, 0, NULL))
            return true;
    return false;
}
