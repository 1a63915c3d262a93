#include "store/derive.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "store/merge_claims.h"
#include "store/merge_devices.h"
#include "store/merge_echoes.h"
#include "store/merge_problem.h"
#include "store/merge_unread.h"
#include "store/results.h"
#include "store/run_rows.h"
#include "store/sql.h"

static void write_cells(LbStore *store, int64_t run, const GArray *rows, LbRun *totals)
{
    size_t size = rows->len ? lb_row_at(rows, rows->len - 1)->test + 1 : 1;
    g_autofree LbCell *cells = g_new0(LbCell, size);
    for (size_t i = 0; i < rows->len; i++) {
        const LbRow *row = lb_row_at(rows, i);
        LbCell cell = cells[row->test] = lb_row_cell(row);
        lb_run_count(totals, row->status, 1);
        totals->hollow += lb_cell_hollow(cell);
        totals->ms += MAX(row->ms, 0);
    }
    lb_write_cells(store, run, cells, size);
}

static bool is_of_first_attempt(const LbStoredSource *source, const GPtrArray *sources)
{
    return source->attempt == ((const LbStoredSource *)sources->pdata[0])->attempt;
}

/* What the first attempt's logs count beyond the tests that any file names. */
static void count_unnamed(const GPtrArray *sources, const int64_t *named, int64_t *unnamed)
{
    int64_t total = 0;
    for (LbStatus status = LB_FAIL; status < LB_SKIPPED; status++) {
        unnamed[status] = -named[status];
        LB_EACH (const LbStoredSource, source, sources)
            if (is_of_first_attempt(source, sources))
                unnamed[status] += lb_facts_counted(source->facts, status);
        total += unnamed[status];
    }
    /* A retry can change a named test's status, but not the number of tests. */
    for (int status = LB_SKIPPED - 1; status >= LB_FAIL; status--) {
        unnamed[status] = CLAMP(unnamed[status], 0, MAX(total, 0));
        total -= unnamed[status];
    }
}

/* Build-only counts only if no file says that the tests also ran. */
static LbMode noted_mode(const GPtrArray *sources)
{
    bool built = false, ran = false, plain_log = false;
    LB_EACH (const LbStoredSource, source, sources) {
        LbMode mode = LB_MODE_FULL;
        lb_mode_parse(lb_json_text(source->facts, "mode"), &mode);
        built |= mode == LB_MODE_BUILD_ONLY;
        ran |= mode == LB_MODE_RUN_ONLY;
        plain_log |=
            mode == LB_MODE_FULL && source->format == LB_FORMAT_LIT_LOG && source->claims->len;
    }
    if (ran)
        return LB_MODE_RUN_ONLY;
    return built && !plain_log ? LB_MODE_BUILD_ONLY : LB_MODE_FULL;
}

static LbSigns sum_signs(const GPtrArray *sources)
{
    LbSigns all = {0}, first = {0};
    int64_t in_logs = 0, in_xunit = 0;
    LB_EACH (const LbStoredSource, source, sources) {
        lb_signs_add(&all, json_object_get(source->facts, "signs"));
        if (!is_of_first_attempt(source, sources))
            continue;
        lb_signs_add(&first, json_object_get(source->facts, "signs"));
        for (LbStatus status = LB_FAIL; status < LB_STATUS_END; status++)
            in_logs += lb_facts_counted(source->facts, status);
        in_xunit += source->format == LB_FORMAT_LIT_XUNIT ? source->claims->len : 0;
    }
    all.wall_ms = first.wall_ms;
    all.slowest_ms = first.slowest_ms;
    all.accounted = MAX(in_logs, in_xunit);
    return all;
}

/* Why the run is incomplete, or NULL. */
static char *find_problem(LbStore *store, const GPtrArray *sources, const GArray *rows,
                          const int64_t *counts, const LbMergeDoubts *doubts)
{
    g_autofree char *problem = lb_merge_unread(store, sources, rows);
    if (!problem)
        problem = lb_merge_problem(store, sources, counts);
    if (!problem && doubts->unplaced)
        problem =
            g_strdup_printf("xunit alone cannot tell which test %s belongs to; add lit's JSON",
                            lb_count((int64_t)doubts->unplaced, "result").text);
    if (doubts->dispute)
        return g_strjoin("; ", doubts->dispute, problem, NULL);
    return g_steal_pointer(&problem);
}

/* What the user declared. Leaves `mode` alone if none was. False if there is no such run. */
static bool read_declared(LbStore *store, int64_t run, LbMode *mode, char **selector)
{
    g_autoptr(LbCursor) row = lb_query(
        store, "SELECT declared_mode, selector FROM run WHERE id = ?", LB_VALUES(lb_int(run)));
    if (!lb_next(store, row))
        return false;
    lb_mode_parse(lb_column_text(row, 0), mode);
    *selector = g_strdup(lb_column_text(row, 1));
    return true;
}

void lb_derive_run(LbStore *store, int64_t run, const json_t *aliases)
{
    g_autoptr(GPtrArray) sources = lb_store_sources(store, run);
    LbRun totals = {.mode = noted_mode(sources)};
    g_autofree char *selector = NULL;
    if (!read_declared(store, run, &totals.mode, &selector))
        return;
    lb_drop_echoes(store, sources);
    LbMergeDoubts doubts = {0};
    g_autoptr(GArray) rows = lb_merge_claims(store, sources, aliases, &doubts);
    lb_results_write(store, run, rows);
    g_autoptr(GPtrArray) devices = lb_merge_devices(sources, selector);
    lb_write_devices(store, run, devices);
    write_cells(store, run, rows, &totals);
    count_unnamed(sources, totals.counts, totals.unnamed);
    totals.problem = find_problem(store, sources, rows, totals.counts, &doubts);
    LB_EACH (const LbStoredSource, source, sources)
        totals.outputs |= lb_json_flag(source->facts, "outputs");
    totals.signs = sum_signs(sources);
    lb_write_totals(store, run, &totals);
    g_free(totals.problem);
    g_free(doubts.dispute);
}
