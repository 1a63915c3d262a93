#include "audit/ledger/recent.h"

#include "audit/fleet/cells.h"
#include "audit/fleet/failure.h"
#include "core/base/date.h"

typedef struct {
    const LbRun *run;
    uint32_t test; /* its id in that run */
} Retry;

struct LbRecent {
    const LbHistory *history;
    LbRecurrence **recurrences; /* the first of each test's */
    GHashTable *retries;        /* arrays of Retry, by test id */
    GHashTable *first_tries;    /* by run, as first_tries_of gives them */
};

/* One lane's runs are read from the latest back, under today's names. */
typedef struct {
    LbRecent *recent;
    const LbLane *lane;
    uint32_t *then, *today; /* between a test's id today and its id in the run being read */
    size_t *next_pass; /* by today's id: the position of the pass that comes next, or SIZE_MAX */
    int *runs;         /* likewise, and for all lanes */
} Walk;

static void append_recurrence(LbRecurrence **link, LbRecurrence *recurrence)
{
    while (*link)
        link = &(*link)->next;
    *link = recurrence;
}

static void free_recurrences(LbRecurrence *first)
{
    while (first) {
        g_autofree LbRecurrence *recurrence = first;
        g_free(recurrence->stretches);
        first = recurrence->next;
    }
}

static void add_failure(const Walk *walk, const LbRun *run, uint32_t test, LbStatus status)
{
    const char *signature =
        lb_failure_signature(walk->recent->history, run, walk->then[test], status);
    LbRecurrence *recurrence = (LbRecurrence *)lb_recurrence(walk->recent, test, signature);
    if (!recurrence) {
        recurrence = g_new(LbRecurrence, 1);
        *recurrence = (LbRecurrence){.signature = signature};
        append_recurrence(&walk->recent->recurrences[test], recurrence);
    }
    guint count = recurrence->stretch_count;
    LbStretch *later = count ? &recurrence->stretches[count - 1] : NULL;
    LbStretch stretch = {walk->lane, run->build->position, walk->next_pass[test]};
    recurrence->failures++;
    recurrence->lanes += !later || later->lane != walk->lane;
    if (later && later->lane == walk->lane && later->end == stretch.end) {
        later->first = stretch.first;
        return;
    }
    recurrence->stretches = g_renew(LbStretch, recurrence->stretches, ++recurrence->stretch_count);
    recurrence->stretches[count] = stretch;
}

static void read_run(const Walk *walk, const LbEntry *entry)
{
    const LbHistory *history = walk->recent->history;
    g_autofree LbCell *cells = lb_history_cells(history, entry->run);
    for (uint32_t test = 1; test < history->test_count; test++) {
        LbCell cell = cells[walk->then[test]];
        if (lb_cell_failed(cell))
            add_failure(walk, entry->run, test, lb_cell_status(cell));
        else if (!lb_trust_shows_execution(&entry->trust, cell))
            continue;
        walk->runs[test]++;
        if (lb_cell_passed_cleanly(cell))
            walk->next_pass[test] = entry->run->build->position;
        if (lb_cell_status(cell) == LB_FLAKYPASS)
            g_ptr_array_add(lb_array_in(walk->recent->retries, GUINT_TO_POINTER(test), g_free),
                            g_memdup2(&(Retry){entry->run, walk->then[test]}, sizeof(Retry)));
    }
}

static void undo_move(const Walk *walk, LbMove move)
{
    uint32_t test = walk->today[move.to];
    walk->then[walk->today[move.from]] = 0;
    walk->today[move.to] = 0;
    walk->today[move.from] = test;
    walk->then[test] = move.from;
}

static void read_lane(const Walk *walk, const GArray *moves)
{
    const LbHistory *history = walk->recent->history;
    for (uint32_t test = 0; test < history->test_count; test++) {
        walk->then[test] = walk->today[test] = test;
        walk->next_pass[test] = SIZE_MAX;
    }
    size_t moves_left = moves->len;
    for (size_t position = walk->lane->entries->len; position-- > 0;) {
        const LbEntry *entry = walk->lane->entries->pdata[position];
        const LbBuild *build = entry->run->build;
        if (history->build->date - build->date > LB_RECENT_DAYS * LB_DAY)
            break;
        while (moves_left && g_array_index(moves, LbMove, moves_left - 1).when > lb_when(build))
            undo_move(walk, g_array_index(moves, LbMove, --moves_left));
        if (entry->run->has_cells && entry->run->pruning != LB_TRACE)
            read_run(walk, entry);
    }
}

static int compare_stretches(const void *a, const void *b, G_GNUC_UNUSED void *unused)
{
    return LB_ORDER(((const LbStretch *)a)->first, ((const LbStretch *)b)->first);
}

static void count_episodes(LbRecurrence *recurrence)
{
    g_qsort_with_data(recurrence->stretches, (int)recurrence->stretch_count, sizeof(LbStretch),
                      compare_stretches, NULL);
    size_t end = 0;
    for (size_t i = 0; i < recurrence->stretch_count; i++) {
        LbStretch stretch = recurrence->stretches[i];
        recurrence->episodes += stretch.first >= end;
        recurrence->ended |= stretch.end != SIZE_MAX;
        end = MAX(end, stretch.end);
    }
}

LbRecent *lb_recent_new(const LbHistory *history, LbLedgers *ledgers)
{
    LbRecent *recent = g_new(LbRecent, 1);
    *recent =
        (LbRecent){history, g_new0(LbRecurrence *, history->test_count), lb_array_table(),
                   g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref)};
    g_autofree uint32_t *then = g_new0(uint32_t, history->test_count);
    g_autofree uint32_t *today = g_new0(uint32_t, history->test_count);
    g_autofree size_t *next_pass = g_new0(size_t, history->test_count);
    g_autofree int *runs = g_new0(int, history->test_count);
    LB_EACH (const LbLane, lane, history->lanes)
        read_lane(&(Walk){recent, lane, then, today, next_pass, runs},
                  lb_ledger_of(ledgers, lane)->state->moves);
    for (uint32_t test = 1; test < history->test_count; test++) {
        for (LbRecurrence *recurrence = recent->recurrences[test]; recurrence;
             recurrence = recurrence->next) {
            recurrence->runs = runs[test];
            count_episodes(recurrence);
        }
    }
    return recent;
}

void lb_recent_free(LbRecent *recent)
{
    if (!recent)
        return;
    for (size_t test = 0; test < recent->history->test_count; test++)
        free_recurrences(recent->recurrences[test]);
    g_free(recent->recurrences);
    g_hash_table_unref(recent->retries);
    g_hash_table_unref(recent->first_tries);
    g_free(recent);
}

const LbRecurrence *lb_recurrences(const LbRecent *recent, uint32_t test)
{
    return test < recent->history->test_count ? recent->recurrences[test] : NULL;
}

const LbRecurrence *lb_recurrence(const LbRecent *recent, uint32_t test, const char *signature)
{
    for (const LbRecurrence *recurrence = lb_recurrences(recent, test); recurrence;
         recurrence = recurrence->next)
        if (recurrence->signature == signature)
            return recurrence;
    return NULL;
}

/* By test id, the signatures of the failures in the run's files. Each run is read once. */
static GHashTable *first_tries_of(const LbRecent *recent, const LbRun *run)
{
    GHashTable *by_test = g_hash_table_lookup(recent->first_tries, run);
    if (by_test)
        return by_test;
    by_test = lb_array_table();
    g_hash_table_insert(recent->first_tries, (void *)run, by_test);
    g_autoptr(GPtrArray) sources = lb_store_sources(recent->history->store, run->id);
    LB_EACH (const LbStoredSource, source, sources) {
        for (size_t i = 0; i < source->claims->len; i++) {
            const LbRow *claim = lb_row_at(source->claims, i);
            if (lb_status_failed(claim->status) && claim->reason)
                g_ptr_array_add(
                    lb_array_in(by_test, GUINT_TO_POINTER(claim->test), NULL),
                    (void *)lb_reason_signature(recent->history, claim->reason, claim->status));
        }
    }
    return by_test;
}

/* Only attempts that came as files of their own keep the cause of the first try. */
static bool first_try_differs(const LbRecent *recent, Retry retry, const char *signature)
{
    GPtrArray *signatures =
        g_hash_table_lookup(first_tries_of(recent, retry.run), GUINT_TO_POINTER(retry.test));
    return signatures && !g_ptr_array_find(signatures, signature, NULL);
}

const LbRun *lb_recent_retry(const LbRecent *recent, uint32_t test, const char *signature)
{
    const LbRun *latest = NULL;
    LB_EACH (const Retry, retry, g_hash_table_lookup(recent->retries, GUINT_TO_POINTER(test)))
        if ((!latest || retry->run->build->position > latest->build->position) &&
            !first_try_differs(recent, *retry, signature))
            latest = retry->run;
    return latest;
}

const LbStretch *lb_recurrence_on(const LbRecurrence *recurrence, const LbLane *lane)
{
    for (size_t i = recurrence ? recurrence->stretch_count : 0; i-- > 0;)
        if (recurrence->stretches[i].lane == lane)
            return &recurrence->stretches[i];
    return NULL;
}

const LbRecurrence *lb_wandering_failure(const LbRecent *recent, uint32_t test, const LbLane *lane)
{
    for (const LbRecurrence *recurrence = lb_recurrences(recent, test); recurrence;
         recurrence = recurrence->next)
        if (lb_comes_and_goes(recurrence) && recurrence->lanes > 1 &&
            lb_recurrence_on(recurrence, lane))
            return recurrence;
    return NULL;
}

bool lb_is_flaky(const LbRecent *recent, const LbLedger *ledger, uint32_t test)
{
    const LbRecord *record = lb_ledger_record(ledger, test);
    /* One break and one fix are two flips. */
    return record->retries || lb_record_flips(record) >= 3 ||
           (record->first_bad && lb_wandering_failure(recent, test, ledger->lane));
}

LbPhrase lb_rate_words(int failures, int runs, int lanes)
{
    LbPhrase words;
    g_snprintf(words.text, sizeof words.text, "failed %d of %s%s%s", failures,
               lb_count(runs, "run").text, lanes ? ", on " : "",
               lanes ? lb_count(lanes, "lane").text : "");
    return words;
}
