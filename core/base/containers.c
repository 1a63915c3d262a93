#include "core/base/containers.h"

#include <string.h>

int lb_compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *lb_sorted_keys(GHashTable *table)
{
    GPtrArray *keys = g_ptr_array_sized_new(g_hash_table_size(table));
    GHashTableIter iterator;
    void *key;
    g_hash_table_iter_init(&iterator, table);
    while (g_hash_table_iter_next(&iterator, &key, NULL))
        g_ptr_array_add(keys, key);
    g_ptr_array_sort(keys, lb_compare_strings);
    return keys;
}

GHashTable *lb_table_new(GDestroyNotify free_value)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

void lb_array_keep(GPtrArray *array, bool (*wanted)(const void *item, const void *data),
                   const void *data)
{
    guint kept = 0;
    for (guint i = 0; i < array->len; i++) {
        void *item = array->pdata[i];
        if (!wanted(item, data))
            continue;
        array->pdata[i] = array->pdata[kept];
        array->pdata[kept++] = item;
    }
    g_ptr_array_set_size(array, (gint)kept);
}

GHashTable *lb_array_table(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
}

GPtrArray *lb_array_in(GHashTable *lists, const void *key, GDestroyNotify free_item)
{
    GPtrArray *list = g_hash_table_lookup(lists, key);
    if (!list) {
        list = g_ptr_array_new_with_free_func(free_item);
        g_hash_table_insert(lists, (void *)key, list);
    }
    return list;
}

GPtrArray *lb_array_named(GHashTable *lists, const char *name, GDestroyNotify free_item)
{
    GPtrArray *list = g_hash_table_lookup(lists, name);
    return list ? list : lb_array_in(lists, g_strdup(name), free_item);
}

void lb_array_sort(GArray *array, GCompareDataFunc compare, void *data)
{
    size_t size = g_array_get_element_size(array), sorted = 1;
    while (sorted < array->len &&
           compare(array->data + (sorted - 1) * size, array->data + sorted * size, data) <= 0)
        sorted++;
    if (sorted < array->len)
        g_array_sort_with_data(array, compare, data);
}
