/* A move replaces the start of many names in the same way. Each name that went votes for the
 * replacements that would turn it into a name that came, and those that account for a folder
 * are applied, the largest first. A name is read from its end, so "A/basic.cpp" finds
 * "e2e/A/basic.cpp" before "e2e/B/basic.cpp". */
#include "audit/ledger/folder_moves.h"

#include "core/model/test_name.h"

/* A file name that more tests share than this says too little to vote with. */
enum { MOST_NAMESAKES = 16 };

typedef struct {
    char *from, *to; /* how the names begin */
    size_t votes;
} Replacement;

/* The start of the next part of the name after `at`, or NULL. */
static const char *next_part(const char *at)
{
    const char *slash = strchr(at, '/');
    return slash ? slash + 1 : NULL;
}

static void free_replacement(void *data)
{
    Replacement *replacement = data;
    g_free(replacement->from);
    g_free(replacement->to);
    g_free(replacement);
}

static GHashTable *index_by_tail(const GPtrArray *names)
{
    GHashTable *index = lb_table_new((GDestroyNotify)g_ptr_array_unref);
    LB_EACH (const char, name, names)
        for (const char *tail = lb_name_path(name); tail; tail = next_part(tail))
            g_ptr_array_add(lb_array_named(index, tail, NULL), (void *)name);
    return index;
}

static GHashTable *index_by_folder(const GPtrArray *names)
{
    GHashTable *index = lb_table_new((GDestroyNotify)g_ptr_array_unref);
    LB_EACH (const char, name, names) {
        for (const char *tail = lb_name_path(name); tail; tail = next_part(tail)) {
            g_autofree char *folder = g_strndup(name, (size_t)(tail - name));
            g_ptr_array_add(lb_array_named(index, folder, NULL), (void *)name);
        }
    }
    return index;
}

static void vote(GHashTable *replacements, const char *name, GHashTable *came_by_tail)
{
    for (const char *tail = lb_name_path(name); tail; tail = next_part(tail)) {
        const GPtrArray *namesakes = g_hash_table_lookup(came_by_tail, tail);
        if (!namesakes || namesakes->len > MOST_NAMESAKES)
            continue;
        LB_EACH (const char, other, namesakes) {
            g_autofree char *from = g_strndup(name, (size_t)(tail - name));
            g_autofree char *to = g_strndup(other, strlen(other) - strlen(tail));
            g_autofree char *key = g_strconcat(from, "\n", to, NULL);
            Replacement *replacement = g_hash_table_lookup(replacements, key);
            if (!replacement) {
                replacement = g_new(Replacement, 1);
                *replacement = (Replacement){g_steal_pointer(&from), g_steal_pointer(&to), 0};
                g_hash_table_insert(replacements, g_steal_pointer(&key), replacement);
            }
            replacement->votes++;
        }
    }
}

/* How much the two folders' own names tell them to be one: "A/" is more like "e2e/A/" than
 * "e2e/B/". */
static size_t likeness(const Replacement *replacement)
{
    const char *from = lb_name_path(replacement->from), *to = lb_name_path(replacement->to);
    size_t a = strlen(from), b = strlen(to), start = 0, end = 0;
    while (from[start] && from[start] == to[start])
        start++;
    while (end < MIN(a, b) && from[a - 1 - end] == to[b - 1 - end])
        end++;
    return MAX(start, end);
}

static int compare_merit(const Replacement *a, const Replacement *b)
{
    int order = LB_ORDER(b->votes, a->votes);
    return order ? order : LB_ORDER(likeness(b), likeness(a));
}

static int compare_replacements(const void *a, const void *b)
{
    return compare_merit(*(Replacement *const *)a, *(Replacement *const *)b);
}

/* Two replacements of equal merit that want the same tests are both guesses. */
static GHashTable *find_ties(GHashTable *replacements, const GPtrArray *keys)
{
    g_autoptr(GHashTable) claims = lb_table_new(NULL);
    GHashTable *tied = g_hash_table_new(NULL, NULL);
    LB_EACH (const char, name, keys) {
        Replacement *replacement = g_hash_table_lookup(replacements, name);
        for (int side = 0; side < 2; side++) {
            char *key =
                g_strdup_printf("%d %zu %zu %s", side, replacement->votes, likeness(replacement),
                                side ? replacement->to : replacement->from);
            void *rival = g_hash_table_lookup(claims, key);
            if (rival) {
                g_hash_table_add(tied, rival);
                g_hash_table_add(tied, replacement);
            }
            g_hash_table_insert(claims, key, replacement);
        }
    }
    return tied;
}

/* Those that take most of a folder's tests, where none stayed behind; the best first. */
static GPtrArray *choose_candidates(GHashTable *replacements, GHashTable *gone_by_folder,
                                    const GPtrArray *stayed)
{
    GPtrArray *candidates = g_ptr_array_new();
    g_autoptr(GHashTable) stayed_by_folder = index_by_folder(stayed);
    g_autoptr(GPtrArray) keys = lb_sorted_keys(replacements);
    g_autoptr(GHashTable) tied = find_ties(replacements, keys);
    LB_EACH (const char, key, keys) {
        Replacement *replacement = g_hash_table_lookup(replacements, key);
        const GPtrArray *members = g_hash_table_lookup(gone_by_folder, replacement->from);
        if (replacement->votes * 2 > members->len && !g_hash_table_contains(tied, replacement) &&
            !g_hash_table_contains(stayed_by_folder, replacement->from))
            g_ptr_array_add(candidates, replacement);
    }
    g_ptr_array_sort(candidates, compare_replacements);
    return candidates;
}

void lb_find_folder_moves(const GPtrArray *gone, const GPtrArray *came, const GPtrArray *stayed,
                          void (*pair)(const char *from, const char *to, void *data), void *data)
{
    g_autoptr(GHashTable) came_by_tail = index_by_tail(came);
    g_autoptr(GHashTable) replacements = lb_table_new(free_replacement);
    g_autoptr(GHashTable) unpaired_gone = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) unpaired_came = g_hash_table_new(g_str_hash, g_str_equal);
    LB_EACH (char, name, gone) {
        vote(replacements, name, came_by_tail);
        g_hash_table_add(unpaired_gone, name);
    }
    if (!g_hash_table_size(replacements))
        return;
    LB_EACH (char, name, came)
        g_hash_table_add(unpaired_came, name);
    g_autoptr(GHashTable) gone_by_folder = index_by_folder(gone);
    g_autoptr(GPtrArray) candidates = choose_candidates(replacements, gone_by_folder, stayed);
    LB_EACH (const Replacement, replacement, candidates) {
        const GPtrArray *members = g_hash_table_lookup(gone_by_folder, replacement->from);
        LB_EACH (const char, name, members) {
            g_autofree char *new_name =
                g_strconcat(replacement->to, name + strlen(replacement->from), NULL);
            if (g_hash_table_contains(unpaired_gone, name) &&
                g_hash_table_remove(unpaired_came, new_name)) {
                g_hash_table_remove(unpaired_gone, name);
                pair(name, new_name, data);
            }
        }
    }
}
