#include "audit/ledger/moves.h"

#include "audit/ledger/folder_moves.h"
#include "core/model/test_name.h"

typedef struct {
    const LbHistory *history;
    const LbBuild *build;
    GHashTable *gone, *came; /* sets of test ids */
    GArray *moves;
} Pairing;

static void pair(Pairing *pairing, uint32_t from, uint32_t to)
{
    g_hash_table_remove(pairing->gone, GUINT_TO_POINTER(from));
    g_hash_table_remove(pairing->came, GUINT_TO_POINTER(to));
    g_array_append_vals(pairing->moves, &(LbMove){from, to, lb_when(pairing->build)}, 1);
}

static uint32_t id_in(const Pairing *pairing, GHashTable *set, const LbTree *tree, const char *path)
{
    g_autofree char *name = g_strconcat(tree->suite, LB_NAME_SEPARATOR, path, NULL);
    uint32_t id = lb_store_test_id(pairing->history->store, name);
    return g_hash_table_contains(set, GUINT_TO_POINTER(id)) ? id : 0;
}

static void pair_by_git(Pairing *pairing, const LbTree *tree)
{
    enum { LONGEST_CHAIN = 16 };
    g_autoptr(GList) gone = g_hash_table_get_keys(pairing->gone);
    for (const GList *item = gone; item; item = item->next) {
        const char *path =
            lb_name_path(lb_history_name(pairing->history, GPOINTER_TO_UINT(item->data)));
        uint32_t from = id_in(pairing, pairing->gone, tree, path), to = 0;
        for (int step = 0;
             from && !to && step < LONGEST_CHAIN && (path = lb_tree_renamed_to(tree, path)); step++)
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
    const LbTree *tree = pairing->history->facts[to].tree;
    g_autofree char *suite = lb_name_suite(lb_history_name(pairing->history, from));
    return tree && tree->git_history == LB_GIT_COMPLETE && lb_same(suite, tree->suite) &&
           !pairing->history->facts[from].test &&
           pairing->history->tree_build->position >= pairing->build->position;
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

static void pair_with_folder(const char *from_name, const char *to_name, void *data)
{
    Pairing *pairing = data;
    uint32_t from = lb_store_test_id(pairing->history->store, from_name),
             to = lb_store_test_id(pairing->history->store, to_name);
    if (!git_denies(pairing, from, to))
        pair(pairing, from, to);
}

static void pair_by_folder(Pairing *pairing, const LbCell *before, const LbCell *after)
{
    g_autoptr(GPtrArray) gone = g_ptr_array_new();
    g_autoptr(GPtrArray) came = g_ptr_array_new();
    g_autoptr(GPtrArray) stayed = g_ptr_array_new();
    for (uint32_t test = 1; test < pairing->history->test_count; test++) {
        void *name = (void *)lb_history_name(pairing->history, test);
        if (lb_cell_listed(before[test]) && lb_cell_listed(after[test]))
            g_ptr_array_add(stayed, name);
        else if (g_hash_table_contains(pairing->gone, GUINT_TO_POINTER(test)))
            g_ptr_array_add(gone, name);
        else if (g_hash_table_contains(pairing->came, GUINT_TO_POINTER(test)))
            g_ptr_array_add(came, name);
    }
    lb_find_folder_moves(gone, came, stayed, pair_with_folder, pairing);
}

void lb_find_moves(const LbHistory *history, const LbBuild *build, const LbCell *before,
                   const LbCell *after, GArray *moves)
{
    g_autoptr(GHashTable) gone = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) came = g_hash_table_new(NULL, NULL);
    for (uint32_t test = 1; test < history->test_count; test++)
        if (lb_cell_listed(before[test]) != lb_cell_listed(after[test]))
            g_hash_table_add(lb_cell_listed(before[test]) ? gone : came, GUINT_TO_POINTER(test));
    if (!g_hash_table_size(gone) || !g_hash_table_size(came))
        return;
    Pairing pairing = {history, build, gone, came, moves};
    LB_EACH (const LbTree, tree, history->trees)
        pair_by_git(&pairing, tree);
    pair_by_name(&pairing, lb_name_path);
    if (g_hash_table_size(gone) && g_hash_table_size(came))
        pair_by_folder(&pairing, before, after);
    pair_by_name(&pairing, lb_name_file);
}
