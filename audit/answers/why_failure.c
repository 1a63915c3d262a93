#include "audit/answers/why_failure.h"

#include "audit/ledger/recent.h"
#include "core/base/date.h"
#include "core/cause/excerpt.h"

typedef struct {
    const LbRun *run;
    uint32_t test; /* as that run named it */
    LbStatus status;
} Result;

static uint32_t id_in(const LbLedger *ledger, const LbBuild *build, uint32_t test)
{
    const GArray *moves = ledger->state->moves;
    for (size_t i = moves->len; i-- > 0;) {
        LbMove move = g_array_index(moves, LbMove, i);
        if (move.to == test && move.when > lb_when(build))
            test = move.from;
    }
    return test;
}

/* Runs come newest first. */
static void count_run(LbFailureRate *rate, Result *latest, const LbLedger *ledger,
                      const LbEntry *entry, uint32_t test)
{
    uint32_t id = id_in(ledger, entry->run->build, test);
    g_autofree LbCell *cells = lb_history_cells(ledger->history, entry->run);
    bool failed = lb_cell_failed(cells[id]), retried = lb_cell_status(cells[id]) == LB_FLAKYPASS;
    if (!failed && !lb_trust_shows_execution(&entry->trust, cells[id]))
        return;
    if ((failed && !rate->failed) || (retried && !latest->run))
        *latest = (Result){entry->run, id, lb_cell_status(cells[id])};
    rate->in_a_row += failed && rate->failed == rate->runs;
    rate->failed += failed;
    rate->retried += retried;
    rate->runs++;
}

static bool is_from_lit(LbStore *store, const LbRun *run)
{
    g_autoptr(GPtrArray) sources = lb_store_sources(store, run->id);
    LB_EACH (const LbStoredSource, source, sources)
        if (source->format == LB_FORMAT_LIT_JSON || source->format == LB_FORMAT_LIT_LOG ||
            source->format == LB_FORMAT_LIT_XUNIT || source->format == LB_FORMAT_RESULTDB)
            return true;
    return false;
}

static void read_result(LbWhyFailure *failure, const LbHistory *history, Result result)
{
    LbStore *store = history->store;
    failure->run = lb_run_summary(store, result.run);
    failure->status = result.status;
    failure->from_lit = is_from_lit(store, result.run);
    g_autoptr(GArray) rows = lb_store_rows(store, result.run);
    for (size_t i = 0; i < rows->len; i++) {
        const LbRow *row = lb_row_at(rows, i);
        if (row->test != result.test)
            continue;
        failure->cause = g_strdup(lb_store_text(store, row->reason));
        failure->output = lb_store_blob(store, row->log);
        if (failure->output)
            failure->cause_line = lb_cause_line_number(failure->output, history->config);
    }
}

LbWhyFailure *lb_why_failure(const LbLedger *ledger, uint32_t test)
{
    const LbRecord *record = lb_ledger_record(ledger, test);
    const LbEntry *standing =
        lb_record_is_failing(record) ? lb_ledger_entry(ledger, record->proved) : NULL;
    int64_t until = standing ? standing->run->build->date : ledger->history->build->date;
    LbFailureRate rate = {0};
    Result latest = {0};
    for (size_t i = standing ? standing->position + 1 : ledger->lane->entries->len; i-- > 0;) {
        const LbEntry *entry = ledger->lane->entries->pdata[i];
        if (until - entry->run->build->date > LB_RECENT_DAYS * LB_DAY)
            break;
        if (entry->run->has_cells)
            count_run(&rate, &latest, ledger, entry, test);
    }
    if (standing && !standing->run->has_cells) {
        rate = (LbFailureRate){0};
        latest = (Result){standing->run, test, lb_cell_status(record->proof)};
    }
    if (!latest.run)
        return NULL;
    LbWhyFailure *failure = g_new0(LbWhyFailure, 1);
    failure->rate = rate;
    read_result(failure, ledger->history, latest);
    return failure;
}

void lb_why_failure_free(LbWhyFailure *failure)
{
    lb_run_summary_free(failure->run);
    g_free(failure->cause);
    g_free(failure->output);
    g_free(failure);
}
