#include "store/joins.h"

#include "core/model/spellings.h"
#include "core/model/test_name.h"
#include "store/loans.h"
#include "store/sql.h"
#include "store/test_names.h"

static void add_to_row(LbJoins *joins, uint32_t stored, uint32_t row)
{
    joins->rows[stored] = row;
    joins->next[stored] = joins->next[row];
    joins->next[row] = stored;
}

static char *joined_name(const LbJoins *joins, uint32_t stored)
{
    return g_strconcat(lb_suite_at(joins->suites, joins->suites->of_test[stored])->joined,
                       LB_NAME_SEPARATOR, lb_name_portable_path(joins->reported->pdata[stored]),
                       NULL);
}

/* `by_mangled` has the rows of true names as xunit would spell them; 0 where two are alike. */
static void join_test(LbStore *store, uint32_t stored, GHashTable *by_name, GHashTable *by_mangled)
{
    LbJoins *joins = store->joins;
    bool is_mangled = store->test_spellings->data[stored] == LB_SPELLING_XUNIT;
    g_autofree char *name = joined_name(joins, stored);
    uint32_t row = GPOINTER_TO_UINT(g_hash_table_lookup(by_name, name));
    g_autofree char *mangled = row ? NULL : lb_name_mangle(name);
    if (!row && is_mangled)
        row = GPOINTER_TO_UINT(g_hash_table_lookup(by_mangled, mangled));
    /* A [suite] may take the name of a suite that its pattern leaves out. */
    uint32_t namesake = row ? 0 : lb_store_test_id(store, name);
    if (namesake && !joins->suites->of_test[namesake])
        row = namesake;
    if (row) {
        add_to_row(joins, stored, row);
        return;
    }
    char *kept = g_string_chunk_insert(lb_loans_chunk(store), name);
    store->test_names->pdata[stored] = kept;
    g_hash_table_insert(by_name, kept, GUINT_TO_POINTER(stored));
    if (is_mangled)
        return;
    void *only = g_hash_table_contains(by_mangled, mangled) ? NULL : GUINT_TO_POINTER(stored);
    g_hash_table_insert(by_mangled, g_steal_pointer(&mangled), only);
}

static void join_suites(LbStore *store)
{
    const LbJoins *joins = store->joins;
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) by_mangled = lb_table_new(NULL);
    for (int mangled = false; mangled <= true; mangled++)
        for (uint32_t stored = 1; stored < joins->reported->len; stored++)
            if (joins->suites->of_test[stored] &&
                (store->test_spellings->data[stored] == LB_SPELLING_XUNIT) == mangled)
                join_test(store, stored, by_name, by_mangled);
}

static bool stands_alone(const LbJoins *joins, uint32_t stored)
{
    return stored && joins->rows[stored] == stored && !joins->suites->of_test[stored];
}

/* The true names without a suite, by how piglit's JUnit spells them. */
static GHashTable *index_mangled(const LbStore *store)
{
    GHashTable *index = lb_table_new(NULL);
    for (uint32_t stored = 1; stored < store->joins->reported->len; stored++) {
        const char *name = store->joins->reported->pdata[stored];
        if (lb_name_path(name) == name && strchr(name, '.'))
            g_hash_table_insert(index, lb_name_mangle(name), GUINT_TO_POINTER(stored));
    }
    return index;
}

/* A name that an earlier litboard misread joins the one that the test has been given since. */
static void join_old_spellings(LbStore *store)
{
    LbJoins *joins = store->joins;
    g_autoptr(GHashTable) by_mangled = NULL;
    for (uint32_t stored = 1; stored < joins->reported->len; stored++) {
        const char *name = joins->reported->pdata[stored];
        g_autofree char *piglit = lb_name_of_old_piglit_case(name);
        g_autofree char *as_lit = piglit ? NULL : lb_name_as_if_lit(name);
        uint32_t old = stored, row = 0;
        if (piglit) {
            by_mangled = by_mangled ? by_mangled : index_mangled(store);
            row = GPOINTER_TO_UINT(g_hash_table_lookup(by_mangled, piglit));
            row = row ? row : lb_store_test_id(store, piglit);
        } else if (as_lit) {
            old = MIN(stored, lb_store_test_id(store, as_lit));
            row = MAX(stored, lb_store_test_id(store, as_lit));
        }
        if (stands_alone(joins, old) && !joins->next[old] && stands_alone(joins, row))
            add_to_row(joins, old, row);
    }
}

static bool is_joined(const LbJoins *joins, uint32_t stored)
{
    return joins->suites->of_test[stored] || joins->rows[stored] != stored || joins->next[stored];
}

/* Every name of a row then leads to it. Returns whether there was anything to do. */
static bool rename_rows(LbStore *store)
{
    const LbJoins *joins = store->joins;
    bool any = false;
    for (uint32_t stored = 1; stored < joins->reported->len; stored++) {
        if (!is_joined(joins, stored))
            continue;
        any = true;
        void *row = GUINT_TO_POINTER(joins->rows[stored]);
        g_hash_table_insert(store->test_ids, joins->reported->pdata[stored], row);
        if (joins->rows[stored] == stored)
            g_hash_table_insert(store->test_ids, store->test_names->pdata[stored], row);
        else
            store->test_names->pdata[stored] = store->test_names->pdata[0];
    }
    return any;
}

const LbSuites *lb_store_join(LbStore *store, const LbConfig *config)
{
    if (store->joins)
        return store->joins->suites;
    lb_test_names_load(store);
    uint32_t count = store->test_names->len;
    LbJoins *joins = store->joins = g_new(LbJoins, 1);
    *joins = (LbJoins){.suites = lb_suites_find(store->test_names, config),
                       .reported = g_ptr_array_copy(store->test_names, NULL, NULL),
                       .rows = g_new(uint32_t, count),
                       .next = g_new0(uint32_t, count),
                       .parts = g_ptr_array_new_with_free_func(g_free),
                       .by_lane = lb_table_new(g_free)};
    for (uint32_t stored = 0; stored < count; stored++)
        joins->rows[stored] = stored;
    join_suites(store);
    join_old_spellings(store);
    if (!rename_rows(store))
        g_clear_pointer(&joins->rows, g_free);
    return joins->suites;
}

void lb_joins_forget(LbStore *store)
{
    g_autofree LbJoins *joins = g_steal_pointer(&store->joins);
    if (!joins)
        return;
    lb_suites_free(joins->suites);
    g_ptr_array_unref(joins->reported);
    g_free(joins->rows);
    g_free(joins->next);
    g_ptr_array_unref(joins->parts);
    g_hash_table_unref(joins->by_lane);
    g_clear_pointer(&joins->shared_splits, g_hash_table_unref);
}

const LbJoins *lb_joins_of(const LbStore *store)
{
    return store->joins && store->joins->rows ? store->joins : NULL;
}

uint32_t lb_joins_row(const LbJoins *joins, const LbRun *run, uint32_t stored)
{
    if (!joins || stored >= joins->reported->len)
        return stored;
    const bool *part = lb_array_at(joins->parts, (size_t)run->part - 1);
    return !part || part[joins->suites->of_test[stored]] ? joins->rows[stored] : 0;
}

uint32_t *lb_joins_stored_ids(const LbJoins *joins, const LbRun *run, const LbCell *cells)
{
    uint32_t count = joins->reported->len;
    g_autofree bool *has_suite = g_new0(bool, joins->suites->all->len + 1);
    for (uint32_t stored = 1; stored < count; stored++)
        has_suite[joins->suites->of_test[stored]] |= lb_cell_listed(cells[stored]);
    uint32_t *ids = g_new0(uint32_t, count);
    /* Best is an id that the run lists, and then one of a suite that it has. */
    g_autofree uint8_t *fits = g_new0(uint8_t, count);
    for (uint32_t stored = 1; stored < count; stored++) {
        uint32_t row = lb_joins_row(joins, run, stored);
        uint8_t fit = 1 + has_suite[joins->suites->of_test[stored]] + lb_cell_listed(cells[stored]);
        if (row && fit > fits[row]) {
            fits[row] = fit;
            ids[row] = stored;
        }
    }
    return ids;
}

GPtrArray *lb_store_reported_names(LbStore *store, uint32_t row, const char *lane)
{
    GPtrArray *names = g_ptr_array_new();
    const LbJoins *joins = lb_joins_of(store);
    if (!joins || row >= joins->reported->len || joins->rows[row] != row || !is_joined(joins, row))
        return names;
    const bool *own = lane ? g_hash_table_lookup(joins->by_lane, lane) : NULL;
    for (uint32_t stored = row; stored; stored = joins->next[stored])
        if (!own || own[joins->suites->of_test[stored]])
            g_ptr_array_add(names, joins->reported->pdata[stored]);
    return names;
}
