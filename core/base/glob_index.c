/* A glob is filed under the plain text that it begins with, or ends with if that is longer. */
#include "core/base/glob_index.h"

typedef struct {
    GHashTable *numbers; /* by that text */
    GArray *lengths;     /* of those texts, each once */
} Shelf;

struct LbGlobIndex {
    Shelf starts, ends;
};

static Shelf new_shelf(void)
{
    return (Shelf){lb_table_new((GDestroyNotify)g_array_unref),
                   g_array_new(false, false, sizeof(size_t))};
}

static void clear_shelf(Shelf *shelf)
{
    g_hash_table_unref(shelf->numbers);
    g_array_unref(shelf->lengths);
}

LbGlobIndex *lb_glob_index_new(void)
{
    return g_memdup2(&(LbGlobIndex){new_shelf(), new_shelf()}, sizeof(LbGlobIndex));
}

void lb_glob_index_free(LbGlobIndex *index)
{
    clear_shelf(&index->starts);
    clear_shelf(&index->ends);
    g_free(index);
}

static void shelve(Shelf *shelf, const char *text, size_t length, guint number)
{
    g_autofree char *key = g_strndup(text, length);
    if (!g_hash_table_contains(shelf->numbers, key))
        g_hash_table_insert(shelf->numbers, g_strdup(key),
                            g_array_new(false, false, sizeof(guint)));
    g_array_append_val(g_hash_table_lookup(shelf->numbers, key), number);
    for (guint i = 0; i < shelf->lengths->len; i++)
        if (g_array_index(shelf->lengths, size_t, i) == length)
            return;
    g_array_append_val(shelf->lengths, length);
}

void lb_glob_index_add(LbGlobIndex *index, const char *glob, guint number)
{
    size_t length = strlen(glob), start = strcspn(glob, "*?"), end = 0;
    while (end < length && !strchr("*?", glob[length - end - 1]))
        end++;
    if (start > end)
        shelve(&index->starts, glob, start, number);
    else
        shelve(&index->ends, glob + length - end, end, number);
}

static void search(const Shelf *shelf, const char *text, bool from_end, GArray *numbers)
{
    size_t whole = strlen(text);
    for (guint i = 0; i < shelf->lengths->len; i++) {
        size_t length = g_array_index(shelf->lengths, size_t, i);
        if (length > whole)
            continue;
        g_autofree char *key = g_strndup(from_end ? text + whole - length : text, length);
        const GArray *found = g_hash_table_lookup(shelf->numbers, key);
        if (found)
            g_array_append_vals(numbers, found->data, found->len);
    }
}

void lb_glob_index_find(const LbGlobIndex *index, const char *text, GArray *numbers)
{
    search(&index->starts, text, false, numbers);
    search(&index->ends, text, true, numbers);
}
