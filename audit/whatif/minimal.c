#include "audit/whatif/minimal.h"

enum { MOST_EXACT_LANES = 20 };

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
