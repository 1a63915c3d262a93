#include "report/site/row_names.h"

#include "core/model/test_name.h"

/* dEQP's names are paths with dots. */
static bool is_dotted(const char *name)
{
    return !strpbrk(name, " /") && strchr(name, '.') != strrchr(name, '.');
}

static size_t folder_length(const char *name)
{
    const char *separator = strstr(name, LB_NAME_SEPARATOR), *slash = strrchr(name, '/');
    const char *own = separator ? separator + strlen(LB_NAME_SEPARATOR) : name;
    /* CTest names a test's class after the test. */
    if (separator && strlen(own) == (size_t)(separator - name) && g_str_has_prefix(name, own))
        return 0;
    if (is_dotted(name))
        return (size_t)(strrchr(name, '.') + 1 - name);
    return (size_t)((slash && slash >= own ? slash + 1 : own) - name);
}

void lb_append_row_names(GString *out, const LbGrid *grid)
{
    g_autoptr(GString) leaves = g_string_new(NULL);
    g_autofree char *folder = NULL;
    g_string_append(out, "{\"folders\":[");
    for (guint row = 0; row < grid->tests->len; row++) {
        const char *name =
            lb_history_name(grid->site->history, g_array_index(grid->tests, uint32_t, row));
        size_t length = folder_length(name);
        g_string_append(g_string_append(leaves, row ? "\n" : ""), name + length);
        if (folder && strlen(folder) == length && g_str_has_prefix(name, folder))
            continue;
        g_free(folder);
        folder = g_strndup(name, length);
        g_string_append_printf(out, "%s[%u,", row ? "," : "", row);
        lb_json_append_string(out, folder);
        g_string_append_c(out, ']');
    }
    lb_json_append_string(g_string_append(out, "],\"leaves\":"), leaves->str);
    g_string_append_c(out, '}');
}
