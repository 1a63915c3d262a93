#include "audit/ledger/moves.h"

#include "core/model/test_name.h"

typedef struct {
    const LbHistory *history;
    GHashTable *gone, *came; /* sets of test ids */
    GArray *moves;
} Pairing;

static void pair(Pairing *pairing, uint32_t from, uint32_t to)
{
    g_hash_table_remove(pairing->gone, GUINT_TO_POINTER(from));
    g_hash_table_remove(pairing->came, GUINT_TO_POINTER(to));
    g_array_append_vals(pairing->moves, &(LbMove){from, to, 0}, 1);
}

static uint32_t id_in(const Pairing *pairing, GHashTable *set, const json_t *tree, const char *path)
{
    g_autofree char *name = g_strconcat(lb_json_text(tree, "suite"), LB_NAME_SEPARATOR, path, NULL);
    uint32_t id = lb_store_test_id(pairing->history->store, name);
    return g_hash_table_contains(set, GUINT_TO_POINTER(id)) ? id : 0;
}

static void pair_by_git(Pairing *pairing, json_t *tree)
{
    enum { LONGEST_CHAIN = 16 };
    if (!json_object_get(tree, "renamed_to")) {
        json_t *index = lb_json_child(tree, "renamed_to");
        LB_EACH_JSON (rename, json_object_get(tree, "renames"))
            if (!json_object_get(index, json_string_value(json_array_get(rename, 0))))
                json_object_set(index, json_string_value(json_array_get(rename, 0)),
                                json_array_get(rename, 1));
    }
    const json_t *renamed_to = json_object_get(tree, "renamed_to");
    g_autoptr(GList) gone = g_hash_table_get_keys(pairing->gone);
    for (const GList *item = gone; item; item = item->next) {
        const char *path =
            lb_name_path(lb_history_name(pairing->history, GPOINTER_TO_UINT(item->data)));
        uint32_t from = id_in(pairing, pairing->gone, tree, path), to = 0;
        for (int step = 0;
             from && !to && step < LONGEST_CHAIN && (path = lb_json_text(renamed_to, path)); step++)
            to = id_in(pairing, pairing->came, tree, path);
        if (to)
            pair(pairing, from, to);
    }
}

/* A key that two tests share maps to 0. */
static GHashTable *index_by(const Pairing *pairing, GHashTable *set,
                            const char *(*part)(const char *))
{
    GHashTable *index = lb_table_new(NULL);
    g_autoptr(GList) ids = g_hash_table_get_keys(set);
    for (const GList *id = ids; id; id = id->next) {
        char *key = g_utf8_casefold(
            part(lb_history_name(pairing->history, GPOINTER_TO_UINT(id->data))), -1);
        g_hash_table_insert(index, key, g_hash_table_contains(index, key) ? NULL : id->data);
    }
    return index;
}

/* Where git has the history and saw no rename, two tests of one file name are two tests. */
static bool git_denies(const Pairing *pairing, uint32_t from, uint32_t to)
{
    const json_t *tree = pairing->history->facts[to].tree;
    g_autofree char *suite = lb_name_suite(lb_history_name(pairing->history, from));
    return lb_json_flag(tree, "has_history") && lb_same(suite, lb_json_text(tree, "suite")) &&
           !pairing->history->facts[from].test;
}

static void pair_by_name(Pairing *pairing, const char *(*part)(const char *))
{
    g_autoptr(GHashTable) gone = index_by(pairing, pairing->gone, part);
    g_autoptr(GHashTable) came = index_by(pairing, pairing->came, part);
    g_autoptr(GPtrArray) keys = lb_sorted_keys(gone);
    LB_EACH (const char, key, keys) {
        uint32_t from = GPOINTER_TO_UINT(g_hash_table_lookup(gone, key)),
                 to = GPOINTER_TO_UINT(g_hash_table_lookup(came, key));
        if (from && to && (part == lb_name_path || !git_denies(pairing, from, to)))
            pair(pairing, from, to);
    }
}

void lb_find_moves(const LbHistory *history, const LbCell *before, const LbCell *after,
                   GArray *moves)
{
    g_autoptr(GHashTable) gone = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) came = g_hash_table_new(NULL, NULL);
    for (uint32_t test = 1; test < history->test_count; test++)
        if (!before[test] != !after[test])
            g_hash_table_add(before[test] ? gone : came, GUINT_TO_POINTER(test));
    if (!g_hash_table_size(gone) || !g_hash_table_size(came))
        return;
    Pairing pairing = {history, gone, came, moves};
    LB_EACH_JSON (tree, history->trees)
        pair_by_git(&pairing, tree);
    pair_by_name(&pairing, lb_name_path);
    pair_by_name(&pairing, lb_name_file);
}
