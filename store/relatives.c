#include "store/relatives.h"

#include "core/base/json.h"

struct LbRelatives {
    const GPtrArray *arriving;
    GHashTable *by_key;  /* arrays of pointers into `arriving`, by a test, an origin or a name */
    GStringChunk *words; /* the keys that are not the files' own */
};

static void file_under(LbRelatives *relatives, const char *key, guint place)
{
    if (key)
        g_ptr_array_add(lb_array_in(relatives->by_key, key, NULL),
                        &relatives->arriving->pdata[place]);
}

LbRelatives *lb_relatives_new(const GPtrArray *arriving)
{
    LbRelatives *relatives = g_new(LbRelatives, 1);
    *relatives = (LbRelatives){
        arriving,
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref),
        g_string_chunk_new(1024)};
    for (guint place = 0; place < arriving->len; place++) {
        const LbSource *source = arriving->pdata[place];
        file_under(relatives, source->name, place);
        file_under(relatives, source->origin, place);
        /* A member is at its archive's place too. */
        for (const char *colon = source->origin; colon && (colon = strchr(colon, ':')); colon++)
            file_under(
                relatives,
                g_string_chunk_insert_len(relatives->words, source->origin, colon - source->origin),
                place);
        for (size_t i = 0; i < source->claims->len; i++)
            if (lb_source_claim(source, i)->status != LB_EXCLUDED)
                file_under(relatives, lb_source_claim(source, i)->name, place);
    }
    return relatives;
}

void lb_relatives_free(LbRelatives *relatives)
{
    g_hash_table_unref(relatives->by_key);
    g_string_chunk_free(relatives->words);
    g_free(relatives);
}

static void add_filed(const LbRelatives *relatives, const char *key, GHashTable *seen,
                      GPtrArray *places)
{
    LB_EACH (void, place, key ? g_hash_table_lookup(relatives->by_key, key) : NULL)
        if (g_hash_table_add(seen, place))
            g_ptr_array_add(places, place);
}

static int compare_places(const void *a, const void *b)
{
    return LB_ORDER(*(void **const *)a, *(void **const *)b);
}

GPtrArray *lb_relatives_of(const LbRelatives *relatives, const LbSource *file)
{
    if (!lb_source_selected(file) || lb_source_unnamed(file) ||
        lb_json_text(file->facts, "problem"))
        return g_ptr_array_ref((GPtrArray *)relatives->arriving);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GPtrArray *found = g_ptr_array_new();
    add_filed(relatives, file->name, seen, found);
    add_filed(relatives, file->origin, seen, found);
    for (size_t i = 0; i < file->claims->len; i++)
        add_filed(relatives, lb_source_claim(file, i)->name, seen, found);
    g_ptr_array_sort(found, compare_places);
    for (guint i = 0; i < found->len; i++)
        found->pdata[i] = *(void **)found->pdata[i];
    return found;
}
