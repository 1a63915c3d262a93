#include "store/parts.h"

#include "core/base/text.h"
#include "store/joins.h"
#include "store/reaches.h"
#include "store/sql.h"

/* One suite's share of a run. */
typedef struct {
    int64_t counts[LB_STATUS_END], tests, hollow;
} Share;

typedef struct {
    LbRun *run;
    Share *shares; /* by suite number; 0 is all that is not joined */
} Counted;

typedef struct {
    char *lane;
    uint32_t number; /* in the joins' parts */
} Part;

typedef struct {
    LbStore *store;
    LbJoins *joins;
    uint32_t suite_count; /* with number 0 */
    const char *lane;
    GPtrArray *runs;  /* Counted, oldest first */
    GPtrArray *parts; /* empty if the lane is not split */
} Splitter;

static void free_counted(void *data)
{
    g_free(((Counted *)data)->shares);
    g_free(data);
}

static void free_part(void *data)
{
    g_free(((Part *)data)->lane);
    g_free(data);
}

static void count_shares(const Splitter *splitter, Counted *counted)
{
    uint32_t count = splitter->joins->reported->len;
    g_autofree LbCell *cells = lb_store_reported_cells(splitter->store, counted->run, count);
    counted->shares = g_new0(Share, splitter->suite_count);
    for (uint32_t stored = 1; stored < count; stored++) {
        if (!lb_cell_listed(cells[stored]))
            continue;
        Share *share = &counted->shares[splitter->joins->suites->of_test[stored]];
        share->counts[lb_cell_status(cells[stored])]++;
        share->tests++;
        share->hollow += lb_cell_hollow(cells[stored]);
    }
}

/* The names of the joined suites that some run has on several targets. A log that does not name its
 * passes cannot be counted by target. */
static GHashTable *find_split_suites(const Splitter *splitter)
{
    GHashTable *split = g_hash_table_new(g_str_hash, g_str_equal);
    LB_EACH (const Counted, counted, splitter->runs) {
        const LbTargetSuite *previous = NULL;
        for (uint32_t number = 1; number < splitter->suite_count; number++) {
            const LbTargetSuite *suite = lb_suite_at(splitter->joins->suites, number);
            if (!counted->shares[number].tests || counted->run->unnamed_tests)
                continue;
            if (previous && lb_same(previous->joined, suite->joined) &&
                !lb_same(previous->target, suite->target))
                g_hash_table_add(split, suite->joined);
            previous = suite;
        }
    }
    return split;
}

/* See lb_store_split_alike. */
static void share_splits(const Splitter *splitter, GHashTable *split)
{
    GHashTable *shared = splitter->joins->shared_splits;
    for (uint32_t number = 1; shared && number < splitter->suite_count; number++) {
        char *joined = lb_suite_at(splitter->joins->suites, number)->joined;
        g_autofree char *key = g_strconcat(splitter->lane, "\n", joined, NULL);
        if (g_hash_table_contains(shared, key))
            g_hash_table_add(split, joined);
        else if (g_hash_table_contains(split, joined))
            g_hash_table_add(shared, g_steal_pointer(&key));
    }
}

static bool *suites_of(const Splitter *splitter, const Part *part)
{
    return splitter->joins->parts->pdata[part->number - 1];
}

static const Part *part_named(const Splitter *splitter, const char *lane)
{
    LB_EACH (const Part, part, splitter->parts)
        if (lb_same(part->lane, lane))
            return part;
    g_ptr_array_add(splitter->joins->parts, g_new0(bool, splitter->suite_count));
    Part *part = g_new(Part, 1);
    *part = (Part){g_strdup(lane), splitter->joins->parts->len};
    g_ptr_array_add(splitter->parts, part);
    return part;
}

/* Notes which suites each resulting lane has reported, too. */
static void plan_parts(const Splitter *splitter)
{
    g_autoptr(GHashTable) split = find_split_suites(splitter);
    share_splits(splitter, split);
    for (uint32_t number = 0; number < splitter->suite_count; number++) {
        const LbTargetSuite *suite = lb_suite_at(splitter->joins->suites, number);
        g_autofree char *lane = suite && g_hash_table_contains(split, suite->joined)
                                    ? g_strconcat(splitter->lane, "@", suite->target, NULL)
                                    : g_strdup(splitter->lane);
        if (g_hash_table_size(split))
            suites_of(splitter, part_named(splitter, lane))[number] = true;
        if (!g_hash_table_contains(splitter->joins->by_lane, lane))
            g_hash_table_insert(splitter->joins->by_lane, g_strdup(lane),
                                g_new0(bool, splitter->suite_count));
        bool *reported = g_hash_table_lookup(splitter->joins->by_lane, lane);
        LB_EACH (const Counted, counted, splitter->runs)
            reported[number] |= !number || counted->shares[number].tests;
    }
}

static bool lists(const Splitter *splitter, const Counted *counted, const Part *part)
{
    for (uint32_t number = 0; counted && number < splitter->suite_count; number++)
        if (suites_of(splitter, part)[number] && counted->shares[number].tests)
            return true;
    return false;
}

static bool lists_any(const Splitter *splitter, const Counted *counted)
{
    for (uint32_t number = 0; number < splitter->suite_count; number++)
        if (counted->shares[number].tests)
            return true;
    return false;
}

static bool shows_all_parts(const Splitter *splitter, const Counted *counted)
{
    return !counted->run->problem && !counted->run->unnamed_tests && lists_any(splitter, counted);
}

/* For a run that does not show which parts it has: the nearest that does. A pruned run looks ahead,
 * since the last of a pruned stretch keeps its statuses. */
static const Counted *find_model(const Splitter *splitter, size_t position)
{
    const Counted *own = splitter->runs->pdata[position];
    size_t step = own->run->has_cells ? (size_t)-1 : 1;
    for (int turn = 0; turn < 2; turn++, step = -step)
        for (size_t at = position; at < splitter->runs->len; at += step)
            if (shows_all_parts(splitter, splitter->runs->pdata[at]))
                return splitter->runs->pdata[at];
    return NULL;
}

static void recount(const Splitter *splitter, const Counted *counted, const Part *part, LbRun *run)
{
    memset(run->counts, 0, sizeof run->counts);
    run->tests = run->executed = run->failed = run->hollow = 0;
    for (uint32_t number = 0; number < splitter->suite_count; number++) {
        if (!suites_of(splitter, part)[number])
            continue;
        run->hollow += counted->shares[number].hollow;
        for (LbStatus status = LB_FAIL; status < LB_STATUS_END; status++)
            lb_run_count(run, status, counted->shares[number].counts[status]);
    }
    if (!run->without_program)
        return;
    g_autoptr(LbReaches) reaches = lb_store_reaches(splitter->store, run);
    g_autofree LbCell *cells = lb_store_cells(splitter->store, run, splitter->joins->reported->len);
    run->without_program = reaches ? lb_count_without_program(reaches, cells) : 0;
}

/* Counts that cannot be shared out stay with the first part, and make the others partial. */
static void split_run(const Splitter *splitter, size_t position, GPtrArray *made)
{
    const Counted *counted = splitter->runs->pdata[position],
                  *model = find_model(splitter, position);
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    LB_EACH (Part, part, splitter->parts)
        if (lists(splitter, counted, part) || lists(splitter, model, part))
            g_ptr_array_add(parts, part);
    if (!parts->len)
        g_ptr_array_add(parts, splitter->parts->pdata[0]);
    LB_EACH (const Part, part, parts) {
        LbRun *run = lb_run_copy(counted->run);
        run->build = counted->run->build;
        run->part = part->number;
        lb_text_set(&run->lane, part->lane);
        g_ptr_array_add(made, run);
        if (parts->len == 1)
            continue;
        recount(splitter, counted, part, run);
        run->partial |= !run->has_cells || (run->unnamed_tests && part != parts->pdata[0]);
        if (part != parts->pdata[0]) {
            memset(run->unnamed, 0, sizeof run->unnamed);
            run->unnamed_tests = 0;
        }
    }
}

static int compare_lanes(const void *a, const void *b)
{
    return strcmp((*(LbRun *const *)a)->lane, (*(LbRun *const *)b)->lane);
}

static void split_lane(Splitter splitter)
{
    g_autoptr(GPtrArray) parts = splitter.parts = g_ptr_array_new_with_free_func(free_part);
    LB_EACH (Counted, counted, splitter.runs)
        count_shares(&splitter, counted);
    plan_parts(&splitter);
    if (!parts->len)
        return;
    g_autoptr(GPtrArray) made = g_ptr_array_new();
    for (size_t position = 0; position < splitter.runs->len; position++)
        split_run(&splitter, position, made);
    LB_EACH (LbRun, run, made)
        g_ptr_array_add(run->pruning ? run->build->pruned_runs : run->build->runs, run);
    LB_EACH (const Counted, counted, splitter.runs) {
        const LbBuild *build = counted->run->build;
        GPtrArray *runs = counted->run->pruning ? build->pruned_runs : build->runs;
        g_ptr_array_remove(runs, counted->run);
        g_ptr_array_sort(runs, compare_lanes);
    }
}

static void index_runs(GHashTable *by_lane, const GPtrArray *runs, const LbConfig *config)
{
    LB_EACH (LbRun, run, runs)
        g_ptr_array_add(
            lb_array_named(by_lane, lb_config_lane_name(config, run->lane), free_counted),
            g_memdup2(&(Counted){run, NULL}, sizeof(Counted)));
}

GPtrArray *lb_store_builds_by_target(LbStore *store, const LbConfig *config, const char *branch)
{
    GPtrArray *builds = lb_store_builds(store, branch);
    const LbSuites *suites = lb_store_join(store, config);
    g_autoptr(GHashTable) by_lane = lb_table_new((GDestroyNotify)g_ptr_array_unref);
    LB_EACH (const LbBuild, build, suites->all->len ? builds : NULL) {
        index_runs(by_lane, build->pruned_runs, config);
        index_runs(by_lane, build->runs, config);
    }
    g_autoptr(GPtrArray) lanes = lb_sorted_keys(by_lane);
    LB_EACH (const char, lane, lanes)
        split_lane((Splitter){store, store->joins, suites->all->len + 1, lane,
                              g_hash_table_lookup(by_lane, lane), NULL});
    return builds;
}

void lb_store_split_alike(LbStore *one, LbStore *other, const LbConfig *config)
{
    lb_store_join(one, config);
    lb_store_join(other, config);
    one->joins->shared_splits = lb_table_new(NULL);
    if (other != one)
        other->joins->shared_splits = g_hash_table_ref(one->joins->shared_splits);
}
