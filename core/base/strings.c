#include "core/base/strings.h"

LbStrings *lb_strings_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

void lb_strings_add(LbStrings *strings, const char *text)
{
    if (text)
        g_ptr_array_add(strings, g_strdup(text));
}

LbStrings *lb_strings_copy(const LbStrings *strings)
{
    LbStrings *copy = lb_strings_new();
    LB_EACH (const char, text, strings)
        lb_strings_add(copy, text);
    return copy;
}

void lb_strings_printf(LbStrings *strings, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(strings, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

bool lb_strings_have(const LbStrings *strings, const char *text)
{
    return strings && text &&
           g_ptr_array_find_with_equal_func((LbStrings *)strings, text, g_str_equal, NULL);
}

void lb_strings_add_once(LbStrings *strings, const char *text)
{
    if (!lb_strings_have(strings, text))
        lb_strings_add(strings, text);
}

void lb_strings_sort(LbStrings *strings)
{
    g_ptr_array_sort(strings, lb_compare_strings);
    guint kept = 0;
    for (guint i = 0; i < strings->len; i++) {
        char *text = strings->pdata[i];
        if (kept && lb_same(text, strings->pdata[kept - 1]))
            continue;
        strings->pdata[i] = strings->pdata[kept];
        strings->pdata[kept++] = text;
    }
    g_ptr_array_set_size(strings, (gint)kept);
}

char *lb_strings_join(const LbStrings *strings, const char *separator, size_t most)
{
    GString *text = g_string_new(NULL);
    size_t count = strings ? strings->len : 0, shown = most && count > most + 1 ? most : count;
    for (size_t i = 0; i < shown; i++)
        g_string_append(g_string_append(text, i ? separator : ""), strings->pdata[i]);
    if (shown < count)
        g_string_append_printf(text, " and %zu more", count - shown);
    return g_string_free(text, false);
}

json_t *lb_strings_json(const LbStrings *strings)
{
    json_t *array = json_array();
    LB_EACH (const char, text, strings)
        json_array_append_new(array, json_string(text));
    return array;
}
