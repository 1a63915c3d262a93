#include "ingest/tree/string_list.h"

GPtrArray *lb_strings_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

GPtrArray *lb_strings_copy(const GPtrArray *strings)
{
    GPtrArray *copy = lb_strings_new();
    LB_EACH (const char, text, strings)
        g_ptr_array_add(copy, g_strdup(text));
    return copy;
}

bool lb_strings_have(const GPtrArray *strings, const char *text)
{
    return strings &&
           g_ptr_array_find_with_equal_func((GPtrArray *)strings, text, g_str_equal, NULL);
}

void lb_strings_add_once(GPtrArray *strings, const char *text)
{
    if (!lb_strings_have(strings, text))
        g_ptr_array_add(strings, g_strdup(text));
}
