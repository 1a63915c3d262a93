#include "audit/whatif/minimal.h"
#include "audit/features/vocabulary.h"

enum { MOST_EXACT_LANES = 20, MOST_UNLOCKS = 10, MOST_FEATURES_TRIED = 200 };

/* Each duty is a string with '1' for every lane that would fulfil it. */
static GPtrArray *find_duties(const LbFuture *future, GHashTable *distinct)
{
    size_t count = future->lanes->len;
    g_autofree char *duty = g_malloc0(count + 1);
    LB_EACH_TEST (test, future->tests) {
        for (size_t i = 0; i < count; i++)
            duty[i] = ((LbFutureLane *)future->lanes->pdata[i])->runs[test] == LB_TRUE ? '1' : '0';
        if (strchr(duty, '1'))
            g_hash_table_add(distinct, g_strdup(duty));
    }

    g_autoptr(GPtrArray) features = lb_sorted_keys(future->needs);
    LB_EACH (const char, feature, features) {
        for (size_t i = 0; i < count; i++)
            duty[i] =
                lb_future_lane_exercises(future, future->lanes->pdata[i], feature) ? '1' : '0';
        if (strchr(duty, '1'))
            g_hash_table_add(distinct, g_strdup(duty));
    }
    return lb_sorted_keys(distinct);
}

/* A set of lanes cannot be dropped if it holds all the lanes of some duty. */
static void cover_exactly(const GPtrArray *duties, size_t count, bool *kept)
{
    uint32_t sets = 1U << count, best = 0;
    g_autofree bool *undroppable = g_new0(bool, sets);
    LB_EACH (const char, duty, duties) {
        uint32_t lanes = 0;
        for (size_t i = 0; i < count; i++)
            lanes |= (uint32_t)(duty[i] == '1') << i;
        undroppable[lanes] = true;
    }
    for (uint32_t set = 1; set < sets; set++) {
        for (size_t i = 0; i < count && !undroppable[set]; i++)
            undroppable[set] = set >> i & 1 && undroppable[set & ~(1U << i)];
        if (!undroppable[set] && __builtin_popcount(set) >= __builtin_popcount(best))
            best = set;
    }
    for (size_t i = 0; i < count; i++)
        kept[i] = !(best >> i & 1);
}

static void cover_greedily(GPtrArray *duties, size_t count, bool *kept)
{
    while (duties->len) {
        size_t best = 0, most = 0;
        for (size_t i = 0; i < count; i++) {
            size_t fulfilled = 0;
            LB_EACH (const char, duty, duties)
                fulfilled += duty[i] == '1';
            best = fulfilled > most ? i : best;
            most = MAX(most, fulfilled);
        }
        kept[best] = true;
        for (guint i = duties->len; i-- > 0;)
            if (((char *)duties->pdata[i])[best] == '1')
                g_ptr_array_remove_index_fast(duties, i);
    }
}

static bool would_unlock(const LbFuture *future, uint32_t test, const char *feature)
{
    LB_EACH (const LbFutureLane, lane, future->lanes) {
        LbProbe probe = {future->window->history->config, lane->column, NULL,
                         future->facts[test].test, NULL};
        if (lb_predict(probe, lane->devices, future->clauses[test]) != LB_FALSE)
            continue;
        probe.added = (const char *const[]){feature, NULL};
        if (lb_predict(probe, lane->devices, future->clauses[test]) == LB_TRUE)
            return true;
    }
    return false;
}

static int compare_unlocks(const void *a, const void *b)
{
    const LbUnlock *left = *(LbUnlock *const *)a, *right = *(LbUnlock *const *)b;
    int order = LB_ORDER(right->tests->len, left->tests->len);
    return order ? order : strcmp(left->feature, right->feature);
}

static void free_unlock(void *data)
{
    LbUnlock *unlock = data;
    g_free(unlock->feature);
    g_ptr_array_unref(unlock->tests);
    g_free(unlock);
}

static LbUnlock *unlock_for(GPtrArray *unlocks, GHashTable *by_feature, const char *feature)
{
    LbUnlock *unlock = g_hash_table_lookup(by_feature, feature);
    if (unlock)
        return unlock;
    unlock = g_new(LbUnlock, 1);
    *unlock = (LbUnlock){g_strdup(feature), lb_strings_new()};
    g_ptr_array_add(unlocks, unlock);
    g_hash_table_insert(by_feature, unlock->feature, unlock);
    return unlock;
}

static bool no_lane_has(const LbFuture *future, const char *feature)
{
    const LbConfig *config = future->window->history->config;
    LbNameKind kind = lb_vocabulary_judge(future->window->vocabulary, feature, NULL);
    bool missing = kind != LB_NAME_SENTINEL && kind != LB_NAME_MISSPELT;
    LB_EACH (const LbFutureLane, lane, future->lanes)
        missing &= (lane->column ? lb_column_has(future->window, lane->column, feature)
                                 : lb_devices_offer(config, lane->devices, feature)) != LB_TRUE;
    return missing;
}

GPtrArray *lb_unlocks(const LbFuture *future)
{
    const LbHistory *history = future->window->history;
    GPtrArray *unlocks = g_ptr_array_new_with_free_func(free_unlock);
    g_autoptr(GHashTable) by_feature = g_hash_table_new(g_str_hash, g_str_equal);
    LB_EACH_TEST (test, future->tests) {
        bool runs = false;
        LB_EACH (const LbFutureLane, lane, future->lanes)
            runs |= lane->runs[test] == LB_TRUE;
        g_autoptr(GPtrArray) atoms = g_ptr_array_new();
        LB_EACH (const LbClause, clause, runs ? NULL : future->clauses[test])
            if (clause->kind == LB_DIRECTIVE_REQUIRES && clause->expr)
                lb_expr_collect_atoms(clause->expr, atoms);
        g_ptr_array_set_size(atoms, (gint)MIN(atoms->len, MOST_FEATURES_TRIED));
        LB_EACH (const LbExpr, atom, atoms)
            if (no_lane_has(future, atom->name) && would_unlock(future, test, atom->name))
                lb_strings_add(unlock_for(unlocks, by_feature, atom->name)->tests,
                               lb_history_name(history, test));
        const GPtrArray *named = runs || atoms->len ? NULL : lb_skip_needs_of(future->window, test);
        const LbSkipNeed *need = named && named->len == 1 ? named->pdata[0] : NULL;
        const GArray *needers = need ? g_hash_table_lookup(future->needs, need->feature) : NULL;
        if (needers && no_lane_has(future, need->feature))
            lb_strings_add(
                unlock_for(unlocks, by_feature, g_array_index(needers, LbNeed, 0).spelling)->tests,
                lb_history_name(history, test));
    }
    g_ptr_array_sort(unlocks, compare_unlocks);
    g_ptr_array_set_size(unlocks, (gint)MIN(unlocks->len, MOST_UNLOCKS));
    return unlocks;
}

LbMinimal *lb_minimal(const LbFuture *future)
{
    size_t count = future->lanes->len;
    g_autoptr(GHashTable) distinct = lb_table_new(NULL);
    g_autoptr(GPtrArray) duties = find_duties(future, distinct);
    g_autofree bool *kept = g_new0(bool, count + 1);
    if (count <= MOST_EXACT_LANES)
        cover_exactly(duties, count, kept);
    else
        cover_greedily(duties, count, kept);
    LbMinimal *minimal = g_new(LbMinimal, 1);
    *minimal = (LbMinimal){lb_strings_new(), lb_strings_new(), count <= MOST_EXACT_LANES,
                           lb_unlocks(future)};
    for (size_t i = 0; i < count; i++)
        lb_strings_add(kept[i] ? minimal->kept : minimal->redundant,
                       ((LbFutureLane *)future->lanes->pdata[i])->name);
    return minimal;
}

void lb_minimal_free(LbMinimal *minimal)
{
    g_ptr_array_unref(minimal->kept);
    g_ptr_array_unref(minimal->redundant);
    g_ptr_array_unref(minimal->unlocks);
    g_free(minimal);
}
