#include "store/builds.h"

#include "store/sql.h"

LbStrings *lb_store_branches(LbStore *store, const char *only)
{
    LbStrings *branches = lb_strings_new();
    g_autoptr(LbCursor) row = lb_query(
        store,
        "SELECT DISTINCT branch FROM build WHERE branch = coalesce(?, branch) ORDER BY branch",
        LB_VALUES(lb_str(only)));
    while (lb_next(store, row))
        lb_strings_add(branches, lb_column_text(row, 0));
    return branches;
}

GArray *lb_store_branch_starts(LbStore *store, const char *except)
{
    return lb_query_ints(store, "SELECT min(date) FROM build WHERE branch <> ? GROUP BY branch",
                         LB_VALUES(lb_str(except)));
}

int64_t lb_store_latest_date(LbStore *store, int64_t limit)
{
    return lb_execute(store, "SELECT max(date) FROM build WHERE date <= ?",
                      LB_VALUES(lb_int(limit)));
}

static int64_t read_counts(LbCursor *row, int column, int64_t *counts)
{
    json_auto_t *json = lb_column_json(row, column);
    return lb_counts_from_json(json, counts);
}

#define SELECT_RUNS                                                                                \
    "SELECT id, lane, declared_mode, selector, url, problem, mode, partial, outputs, counts, "     \
    "unnamed, executed, failed, hollow, ms, pruned, id IN (SELECT run FROM vector), "              \
    "id IN (SELECT run FROM checkpoint), signs FROM run "

static LbRun *read_run(LbStore *store, LbCursor *row, const LbBuild *build)
{
    LbRun *run = g_new0(LbRun, 1);
    run->id = sqlite3_column_int64(row, 0);
    run->lane = g_strdup(lb_column_text(row, 1));
    run->declared_mode = g_strdup(lb_column_text(row, 2));
    run->selector = g_strdup(lb_column_text(row, 3));
    run->url = g_strdup(lb_column_text(row, 4));
    run->problem = g_strdup(lb_column_text(row, 5));
    lb_mode_parse(lb_column_text(row, 6), &run->mode);
    run->partial = sqlite3_column_int(row, 7);
    run->outputs = sqlite3_column_int(row, 8);
    run->tests = read_counts(row, 9, run->counts);
    run->unnamed_tests = read_counts(row, 10, run->unnamed);
    run->executed = sqlite3_column_int64(row, 11);
    run->failed = sqlite3_column_int64(row, 12);
    run->hollow = sqlite3_column_int64(row, 13);
    run->ms = sqlite3_column_int64(row, 14);
    run->pruning = (LbPruning)CLAMP(sqlite3_column_int(row, 15), LB_WHOLE, LB_TRACE);
    run->has_cells = sqlite3_column_int(row, 16);
    run->has_checkpoint = sqlite3_column_int(row, 17);
    json_auto_t *signs = lb_column_json(row, 18);
    lb_signs_add(&run->signs, signs);
    run->without_program =
        lb_execute(store, "SELECT idle FROM reach WHERE run = ?", LB_VALUES(lb_int(run->id)));
    run->build = build;
    return run;
}

static void read_runs(LbStore *store, LbBuild *build)
{
    g_autoptr(LbCursor) row =
        lb_query(store, SELECT_RUNS "WHERE build = ? ORDER BY lane", LB_VALUES(lb_int(build->id)));
    while (lb_next(store, row)) {
        LbRun *run = read_run(store, row, build);
        g_ptr_array_add(run->pruning ? build->pruned_runs : build->runs, run);
    }
}

LbRun *lb_store_run(LbStore *store, int64_t id)
{
    g_autoptr(LbCursor) row = lb_query(store, SELECT_RUNS "WHERE id = ?", LB_VALUES(lb_int(id)));
    return lb_next(store, row) ? read_run(store, row, NULL) : NULL;
}

bool lb_store_has_lane(LbStore *store, const char *branch, const char *lane)
{
    return lb_execute(
        store,
        "SELECT 1 FROM build b JOIN run r ON r.build = b.id WHERE b.branch = ? AND r.lane = ?",
        LB_VALUES(lb_str(branch), lb_str(lane)));
}

/* On one date, rc9 comes before rc10. */
static int compare_builds(const void *a, const void *b)
{
    const LbBuild *left = *(LbBuild *const *)a, *right = *(LbBuild *const *)b;
    return left->date != right->date ? LB_ORDER(left->date, right->date)
                                     : strverscmp(left->name, right->name);
}

GPtrArray *lb_store_builds(LbStore *store, const char *branch)
{
    GPtrArray *builds = lb_builds_new();
    g_autoptr(LbCursor) row =
        lb_query(store, "SELECT id, name, date, dated, pruned, stored FROM build WHERE branch = ?",
                 LB_VALUES(lb_str(branch)));
    while (lb_next(store, row)) {
        LbBuild *build = lb_build_new(branch, lb_column_text(row, 1), sqlite3_column_int64(row, 2));
        build->id = sqlite3_column_int64(row, 0);
        build->dated = sqlite3_column_int(row, 3);
        build->pruned = sqlite3_column_int(row, 4);
        build->stored = sqlite3_column_int64(row, 5);
        read_runs(store, build);
        g_ptr_array_add(builds, build);
    }
    g_ptr_array_sort(builds, compare_builds);
    for (size_t i = 0; i < builds->len; i++)
        ((LbBuild *)builds->pdata[i])->position = i;
    return builds;
}
