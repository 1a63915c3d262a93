#include "audit/whatif/unlocks.h"

#include "audit/features/vocabulary.h"

enum { MOST_UNLOCKS = 10, MOST_FEATURES_TRIED = 200 };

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

static bool runs_anywhere(const LbFuture *future, uint32_t test)
{
    LB_EACH (const LbFutureLane, lane, future->lanes)
        if (lane->runs[test] == LB_TRUE)
            return true;
    return false;
}

/* The features that would each let it run: by its REQUIRES, or else by what its skips say. */
static GPtrArray *features_unlocking(const LbFuture *future, uint32_t test)
{
    GPtrArray *features = g_ptr_array_new();
    g_autoptr(GPtrArray) atoms = g_ptr_array_new();
    LB_EACH (const LbClause, clause, future->clauses[test])
        if (clause->kind == LB_DIRECTIVE_REQUIRES && clause->expr)
            lb_expr_collect_atoms(clause->expr, atoms);
    g_ptr_array_set_size(atoms, (gint)MIN(atoms->len, MOST_FEATURES_TRIED));
    LB_EACH (const LbExpr, atom, atoms)
        if (no_lane_has(future, atom->name) && would_unlock(future, test, atom->name))
            g_ptr_array_add(features, atom->name);
    const GPtrArray *named = lb_skip_needs_of(future->window, test);
    if (atoms->len || !named || named->len != 1)
        return features;
    const LbSkipNeed *need = named->pdata[0];
    const GArray *needers = g_hash_table_lookup(future->needs, need->feature);
    if (needers && no_lane_has(future, need->feature))
        g_ptr_array_add(features, (void *)g_array_index(needers, LbNeed, 0).spelling);
    return features;
}

GPtrArray *lb_unlocks(const LbFuture *future)
{
    GPtrArray *unlocks = g_ptr_array_new_with_free_func(free_unlock);
    g_autoptr(GHashTable) by_feature = g_hash_table_new(g_str_hash, g_str_equal);
    LB_EACH_TEST (test, future->tests) {
        if (runs_anywhere(future, test))
            continue;
        g_autoptr(GPtrArray) features = features_unlocking(future, test);
        LB_EACH (const char, feature, features)
            lb_strings_add(unlock_for(unlocks, by_feature, feature)->tests,
                           lb_history_name(future->window->history, test));
    }
    g_ptr_array_sort(unlocks, compare_unlocks);
    g_ptr_array_set_size(unlocks, (gint)MIN(unlocks->len, MOST_UNLOCKS));
    return unlocks;
}
