#include "audit/answers/why_failure.h"

#include "audit/fleet/cells.h"
#include "audit/fleet/failure.h"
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
static void count_run(LbFailureRate *rate, Result *latest, GArray *streak, const LbLedger *ledger,
                      const LbEntry *entry, uint32_t test)
{
    uint32_t id = id_in(ledger, entry->run->build, test);
    g_autofree LbCell *cells = lb_history_cells(ledger->history, entry->run);
    bool failed = lb_cell_failed(cells[id]), retried = lb_cell_status(cells[id]) == LB_FLAKYPASS;
    if (!failed && !lb_trust_shows_execution(&entry->trust, cells[id]))
        return;
    Result result = {entry->run, id, lb_cell_status(cells[id])};
    if ((failed && !rate->failed) || (retried && !latest->run))
        *latest = result;
    if (failed && rate->failed == rate->runs)
        g_array_append_val(streak, result);
    rate->in_a_row = (int)streak->len;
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

static const char *signature_of(const LbHistory *history, Result result)
{
    return lb_failure_signature(history, result.run, result.test, result.status);
}

/* `streak` has failures in a row, newest first. One with no error text says nothing either way. */
static LbErrorChange *find_new_error(const LbHistory *history, const GArray *streak,
                                     const LbStrings *names)
{
    const char *now = streak->len ? signature_of(history, g_array_index(streak, Result, 0)) : "";
    const Result *before = NULL;
    for (size_t i = *now ? streak->len : 0; i-- > 0;) {
        const Result *result = &g_array_index(streak, Result, i);
        const char *signature = signature_of(history, *result);
        if (signature != now) {
            before = *signature ? result : before;
            continue;
        }
        if (!before)
            return NULL;
        uint32_t reason = lb_store_reason(history->store, before->run, before->test);
        const char *cause = before->status == LB_XPASS ? lb_status_name(LB_XPASS)
                                                       : lb_store_text(history->store, reason);
        LbErrorChange change = {g_strdup(result->run->build->name), g_strdup(cause),
                                lb_onset_new(history, before->run, result->run, names)};
        return g_memdup2(&change, sizeof change);
    }
    return NULL;
}

static void free_error_change(LbErrorChange *change)
{
    g_free(change->build);
    g_free(change->old_cause);
    lb_onset_free(change->onset);
    g_free(change);
}

LbWhyFailure *lb_why_failure(const LbLedger *ledger, uint32_t test, const LbStrings *names)
{
    const LbRecord *record = lb_ledger_record(ledger, test);
    const LbEntry *standing =
        lb_record_is_failing(record) ? lb_ledger_entry(ledger, record->proved) : NULL;
    int64_t until = standing ? standing->run->build->date : ledger->history->build->date;
    LbFailureRate rate = {0};
    Result latest = {0};
    bool has_gaps = false;
    g_autoptr(GArray) streak = g_array_new(false, false, sizeof(Result));
    for (size_t i = standing ? standing->position + 1 : ledger->lane->entries->len; i-- > 0;) {
        const LbEntry *entry = ledger->lane->entries->pdata[i];
        if (until - entry->run->build->date > LB_RECENT_DAYS * LB_DAY)
            break;
        has_gaps |= !entry->run->has_cells;
        if (entry->run->has_cells)
            count_run(&rate, &latest, streak, ledger, entry, test);
    }
    /* A rate of only the runs that pruning left would be false. */
    if (has_gaps)
        rate = (LbFailureRate){0};
    if (standing && !standing->run->has_cells)
        latest = (Result){standing->run, test, lb_cell_status(record->proof)};
    if (!latest.run)
        return NULL;
    LbWhyFailure *failure = g_new0(LbWhyFailure, 1);
    failure->rate = rate;
    read_result(failure, ledger->history, latest);
    if (standing && rate.runs)
        failure->new_error = find_new_error(ledger->history, streak, names);
    return failure;
}

void lb_why_failure_free(LbWhyFailure *failure)
{
    lb_run_summary_free(failure->run);
    g_free(failure->cause);
    g_free(failure->output);
    g_clear_pointer(&failure->new_error, free_error_change);
    g_free(failure);
}
