#include "audit/ledger/moves.h"

#include "audit/fleet/past_trees.h"
#include "audit/ledger/folder_moves.h"
#include "core/model/spellings.h"
#include "core/model/test_name.h"

typedef struct {
    const LbHistory *history;
    const LbBuild *build;
    GArray *listed;          /* the ids that either run lists */
    GHashTable *gone, *came; /* sets of them */
    GArray *moves;
    GPtrArray *listings; /* the cells of each of the build's runs, once needed */
} Pairing;

static void pair(Pairing *pairing, uint32_t from, uint32_t to)
{
    g_hash_table_remove(pairing->gone, GUINT_TO_POINTER(from));
    g_hash_table_remove(pairing->came, GUINT_TO_POINTER(to));
    g_array_append_vals(pairing->moves, &(LbMove){from, to, lb_when(pairing->build)}, 1);
}

static uint32_t renamed_test(const Pairing *pairing, const LbRenames *renames, uint32_t from)
{
    const char *name = lb_history_name(pairing->history, from), *path = lb_name_path(name);
    g_autoptr(GPtrArray) later_paths = lb_later_paths(renames, path);
    LB_EACH (const char, later, later_paths) {
        g_autofree char *new_name = g_strdup_printf("%.*s%s", (int)(path - name), name, later);
        uint32_t to = lb_store_test_id(pairing->history->store, new_name);
        if (g_hash_table_contains(pairing->came, GUINT_TO_POINTER(to)))
            return to;
    }
    return 0;
}

static void pair_by_git(Pairing *pairing, const LbRenames *renames)
{
    LB_EACH_TEST (from, pairing->listed) {
        if (!g_hash_table_contains(pairing->gone, GUINT_TO_POINTER(from)))
            continue;
        uint32_t to = renamed_test(pairing, renames, from);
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
    const LbHistory *history = pairing->history;
    if (!history->tree_build || history->tree_build->position < pairing->build->position)
        return false;
    g_autofree char *old_suite = lb_name_suite(lb_history_name(history, from));
    g_autofree char *new_suite = lb_name_suite(lb_history_name(history, to));
    return lb_same(old_suite, new_suite) &&
           (lb_renames_cover(lb_history_renames(history, history->build), to, from) ||
            lb_renames_cover(lb_history_renames(history, pairing->build), to, from));
}

static bool some_lane_lists_both(Pairing *pairing, uint32_t one, uint32_t other)
{
    const LbHistory *history = pairing->history;
    if (!pairing->listings->len)
        LB_EACH (const LbRun, run, pairing->build->runs)
            g_ptr_array_add(pairing->listings,
                            lb_store_cells(history->store, run, history->test_count));
    LB_EACH (const LbCell, cells, pairing->listings)
        if (lb_cell_listed(cells[one]) && lb_cell_listed(cells[other]))
            return true;
    return false;
}

static bool are_two_tests(Pairing *pairing, uint32_t from, uint32_t to)
{
    return git_denies(pairing, from, to) || some_lane_lists_both(pairing, from, to);
}

static void pair_by_name(Pairing *pairing, const char *(*part)(const char *))
{
    g_autoptr(GHashTable) gone = index_by(pairing, pairing->gone, part);
    g_autoptr(GHashTable) came = index_by(pairing, pairing->came, part);
    g_autoptr(GPtrArray) keys = lb_sorted_keys(gone);
    LB_EACH (const char, key, keys) {
        uint32_t from = GPOINTER_TO_UINT(g_hash_table_lookup(gone, key)),
                 to = GPOINTER_TO_UINT(g_hash_table_lookup(came, key));
        if (from && to && (part == lb_name_path || !are_two_tests(pairing, from, to)))
            pair(pairing, from, to);
    }
}

static GPtrArray *names_in(const Pairing *pairing, GHashTable *set)
{
    GPtrArray *names = g_ptr_array_new();
    LB_EACH_TEST (test, pairing->listed)
        if (g_hash_table_contains(set, GUINT_TO_POINTER(test)))
            g_ptr_array_add(names, (void *)lb_history_name(pairing->history, test));
    return names;
}

static char *plain_name(const char *name)
{
    g_autofree char *unplaced = lb_name_unqualify(name);
    char *enabled = lb_name_enabled(unplaced ? unplaced : name);
    return enabled ? enabled : g_strdup(unplaced ? unplaced : name);
}

/* By the name without addresses, a place or DISABLED_. Of several, the one that fared worst, since
 * that is the one that showed while they shared a name. */
static GHashTable *index_by_plain_name(const Pairing *pairing, GHashTable *set, const LbCell *cells)
{
    GHashTable *index = lb_table_new(NULL);
    g_autoptr(GPtrArray) names = names_in(pairing, set);
    g_autoptr(GHashTable) numbered = lb_number_addresses(names, pairing->history->config);
    LB_EACH (const char, name, names) {
        const char *steady = g_hash_table_lookup(numbered, name);
        g_autofree char *bare = plain_name(steady ? steady : name);
        uint32_t test = lb_store_test_id(pairing->history->store, name),
                 other = GPOINTER_TO_UINT(g_hash_table_lookup(index, bare));
        if (!other || lb_cell_status(cells[test]) < lb_cell_status(cells[other]))
            g_hash_table_insert(index, g_steal_pointer(&bare), GUINT_TO_POINTER(test));
    }
    return index;
}

/* An earlier litboard stored addresses, and a name has a place only while it has a namesake. */
static void pair_by_plain_name(Pairing *pairing, const LbCell *before, const LbCell *after)
{
    g_autoptr(GHashTable) gone = index_by_plain_name(pairing, pairing->gone, before);
    g_autoptr(GHashTable) came = index_by_plain_name(pairing, pairing->came, after);
    g_autoptr(GPtrArray) keys = lb_sorted_keys(gone);
    LB_EACH (const char, key, keys)
        if (g_hash_table_contains(came, key))
            pair(pairing, GPOINTER_TO_UINT(g_hash_table_lookup(gone, key)),
                 GPOINTER_TO_UINT(g_hash_table_lookup(came, key)));
}

static void pair_with_folder(const char *from_name, const char *to_name, void *data)
{
    Pairing *pairing = data;
    uint32_t from = lb_store_test_id(pairing->history->store, from_name),
             to = lb_store_test_id(pairing->history->store, to_name);
    if (!are_two_tests(pairing, from, to))
        pair(pairing, from, to);
}

static void pair_by_folder(Pairing *pairing, const LbCell *before, const LbCell *after)
{
    g_autoptr(GPtrArray) gone = g_ptr_array_new();
    g_autoptr(GPtrArray) came = g_ptr_array_new();
    g_autoptr(GPtrArray) stayed = g_ptr_array_new();
    LB_EACH_TEST (test, pairing->listed) {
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

static bool has_unpaired(const Pairing *pairing)
{
    return g_hash_table_size(pairing->gone) && g_hash_table_size(pairing->came);
}

static void pair_all(Pairing *pairing, const LbRenames *edited, const LbCell *before,
                     const LbCell *after)
{
    const LbHistory *history = pairing->history;
    pair_by_git(pairing, edited ? edited : lb_history_renames(history, history->build));
    /* A shallow clone forgets old renames, which the tree of that time still has. */
    if (has_unpaired(pairing))
        pair_by_git(pairing, lb_history_renames(history, pairing->build));
    pair_by_plain_name(pairing, before, after);
    pair_by_name(pairing, lb_name_path);
    if (has_unpaired(pairing))
        pair_by_folder(pairing, before, after);
    pair_by_name(pairing, lb_name_file);
}

static bool lists_same(const LbHistory *history, const LbCell *before, const LbCell *after)
{
    LB_EACH_LISTED (test, before, after, history->test_count)
        if (lb_cell_listed(before[test]) != lb_cell_listed(after[test]))
            return false;
    return true;
}

/* Equal for lanes that gained, kept and lost the same names in one build, as they mostly do. */
static char *digest_of(const LbBuild *build, const GArray *listed, const LbCell *before,
                       const LbCell *after)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    g_autofree guchar *sides = g_malloc(listed->len);
    size_t count = 0;
    LB_EACH_TEST (test, listed)
        sides[count++] = lb_cell_listed(before[test]) + 2 * lb_cell_listed(after[test]);
    g_checksum_update(checksum, (const guchar *)&build->id, sizeof build->id);
    g_checksum_update(checksum, (const guchar *)listed->data, (gssize)(count * sizeof(uint32_t)));
    g_checksum_update(checksum, sides, (gssize)count);
    return g_strdup(g_checksum_get_string(checksum));
}

/* `edited` has the renames of trees that are not stored, or is NULL. */
static void find_moves(const LbHistory *history, const LbBuild *build, const LbRenames *edited,
                       const LbCell *before, const LbCell *after, GArray *moves)
{
    if (lists_same(history, before, after))
        return;
    g_autoptr(GArray) listed = g_array_new(false, false, sizeof(uint32_t));
    LB_EACH_LISTED (test, before, after, history->test_count)
        g_array_append_val(listed, test);
    g_autofree char *digest = edited ? NULL : digest_of(build, listed, before, after);
    if (digest && g_hash_table_contains(history->moveless, digest))
        return;
    g_autoptr(GHashTable) gone = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) came = g_hash_table_new(NULL, NULL);
    LB_EACH_TEST (test, listed)
        if (lb_cell_listed(before[test]) != lb_cell_listed(after[test]))
            g_hash_table_add(lb_cell_listed(before[test]) ? gone : came, GUINT_TO_POINTER(test));
    g_autoptr(GPtrArray) listings = g_ptr_array_new_with_free_func(g_free);
    Pairing pairing = {history, build, listed, gone, came, moves, listings};
    guint known = moves->len;
    if (has_unpaired(&pairing))
        pair_all(&pairing, edited, before, after);
    if (digest && moves->len == known)
        g_hash_table_add(history->moveless, g_steal_pointer(&digest));
}

void lb_find_moves(const LbHistory *history, const LbBuild *build, const LbCell *before,
                   const LbCell *after, GArray *moves)
{
    find_moves(history, build, NULL, before, after, moves);
}

void lb_find_edit_moves(const LbHistory *history, const GPtrArray *edited_trees,
                        const LbCell *before, const LbCell *after, GArray *moves)
{
    g_autoptr(LbRenames) renames = lb_renames_new(edited_trees, history->names);
    find_moves(history, history->build, renames, before, after, moves);
}

void lb_move_cells(const GArray *moves, LbWhen after, LbCell *cells)
{
    for (size_t i = 0; i < moves->len; i++) {
        LbMove move = g_array_index(moves, LbMove, i);
        if (move.when <= after || !lb_cell_listed(cells[move.from]))
            continue;
        cells[move.to] = cells[move.from];
        cells[move.from] = LB_NO_CELL;
    }
}
