/* The loops over arrays, and what GLib's arrays and tables lack. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* Walks a GPtrArray that holds no NULL. `array` may be NULL, or grow meanwhile: it is evaluated at
 * every step. */
#define LB_EACH(Type, item, array)                                                                 \
    for (Type *item = NULL, *item##_at = NULL;                                                     \
         (item = lb_array_at(array, GPOINTER_TO_SIZE(item##_at)));                                 \
         item##_at = GSIZE_TO_POINTER(GPOINTER_TO_SIZE(item##_at) + 1))

/* Walks a JSON array; anything else counts as empty. */
#define LB_EACH_JSON(item, array)                                                                  \
    for (json_t *item = NULL, *item##_at = NULL;                                                   \
         (item = json_array_get(array, GPOINTER_TO_SIZE(item##_at)));                              \
         item##_at = GSIZE_TO_POINTER(GPOINTER_TO_SIZE(item##_at) + 1))

/* Walks a NULL-terminated list of strings; NULL counts as empty. */
#define LB_EACH_STRING(item, strings)                                                              \
    for (const char *item = NULL, *const *item##_at = (const char *const *)(strings);              \
         item##_at && (item = *item##_at); item##_at++)

static inline void *lb_array_at(const GPtrArray *array, size_t index)
{
    return array && index < array->len ? array->pdata[index] : NULL;
}

/* Removes the items that are not `wanted`, and leaves the rest in their order. */
void lb_array_keep(GPtrArray *array, bool (*wanted)(const void *item, const void *data),
                   const void *data);

/* A stable sort that only reads an array which is in order already, as results mostly are. */
void lb_array_sort(GArray *array, GCompareDataFunc compare, void *data);

/* Orders an array of strings, for g_ptr_array_sort and qsort. */
int lb_compare_strings(const void *a, const void *b);

/* The keys of a table of strings, sorted. They stay the table's. */
GPtrArray *lb_sorted_keys(GHashTable *table);

/* A table that owns its string keys. */
GHashTable *lb_table_new(GDestroyNotify free_value);

/* A table of arrays, keyed by address or number. */
GHashTable *lb_array_table(void);
/* The array under `key` in any table of arrays, made if it is missing. The key is not copied. */
GPtrArray *lb_array_in(GHashTable *lists, const void *key, GDestroyNotify free_item);
/* The same in a table that owns its string keys. */
GPtrArray *lb_array_named(GHashTable *lists, const char *name, GDestroyNotify free_item);

/* -1, 0 or 1, for a comparison function. */
#define LB_ORDER(a, b) (((a) > (b)) - ((a) < (b)))
