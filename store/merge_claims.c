#include "store/merge_claims.h"

#include "core/model/skip_reason.h"
#include "store/intern.h"
#include "store/rows.h"
#include "store/sql.h"

typedef struct {
    LbRow row;
    int rank;
} Best;

typedef struct {
    LbStore *store;
    const json_t *aliases;
    Best *attempt; /* by test id */
    LbRow *overall;
    LbMergeDoubts *doubts;
} Merge;

/* A file that agrees on the status may still know more about it. */
static void add_detail(LbStore *store, LbRow *row, const LbRow *other)
{
    if (!row->reason || (row->status == LB_UNSUPPORTED && other->reason != row->reason &&
                         lb_skip_reason_read(lb_store_text(store, other->reason), NULL) >
                             lb_skip_reason_read(lb_store_text(store, row->reason), NULL)))
        row->reason = other->reason;
    row->log = row->log ? row->log : other->log;
    row->metrics = row->metrics ? row->metrics : other->metrics;
    row->ms = row->ms >= 0 ? row->ms : other->ms;
}

static void offer(Merge *merge, uint32_t test, const LbRow *claim, LbFormat format)
{
    Best *best = &merge->attempt[test];
    /* One shard's EXCLUDED yields to another's result, in whatever format. */
    int rank = claim->status == LB_EXCLUDED ? 1 : (int)format;
    if (rank > best->rank || (rank == best->rank && claim->status < best->row.status)) {
        *best = (Best){*claim, rank};
        best->row.test = test;
    } else if (claim->status == best->row.status) {
        add_detail(merge->store, &best->row, claim);
    } else if (lb_status_failed(claim->status) && !lb_status_failed(best->row.status)) {
        merge->doubts->overruled++;
    }
}

static uint32_t candidate_id(const Merge *merge, const json_t *candidates, size_t index)
{
    return lb_store_test_id(merge->store, json_string_value(json_array_get(candidates, index)));
}

/* `claims` are the `count` cases that one xunit file has under one name. */
static void offer_aliased(Merge *merge, const LbRow *claims, size_t count, const json_t *candidates)
{
    size_t choices = json_array_size(candidates);
    if (choices == 1 || choices == count) {
        for (size_t i = 0; i < count; i++)
            offer(merge, candidate_id(merge, candidates, i % choices), &claims[i],
                  LB_FORMAT_LIT_XUNIT);
        return;
    }
    for (size_t i = 0; i < choices; i++)
        if (merge->attempt[candidate_id(merge, candidates, i)].rank > LB_FORMAT_LIT_XUNIT)
            return;
    merge->doubts->unplaced += count;
}

static void offer_source(Merge *merge, const LbStoredSource *source)
{
    bool aliased = source->format == LB_FORMAT_LIT_XUNIT && json_object_size(merge->aliases);
    for (size_t i = 0, count; i < source->claims->len; i += count) {
        const LbRow *claim = lb_row_at(source->claims, i);
        const json_t *candidates =
            aliased ? json_object_get(merge->aliases, merge->store->test_names->pdata[claim->test])
                    : NULL;
        for (count = 1;
             candidates && i + count < source->claims->len && claim[count].test == claim->test;)
            count++;
        if (candidates)
            offer_aliased(merge, claim, count, candidates);
        else
            offer(merge, claim->test, claim, source->format);
    }
}

static void fold_attempt(LbRow *overall, const LbRow *later)
{
    /* A pass has a reason only if it printed a skip, and such a retry disproves no failure. */
    if (lb_status_failed(overall->status) && lb_status_passed(later->status) && !later->reason) {
        /* The failure's log stays, as the evidence. */
        overall->status = LB_FLAKYPASS;
        overall->reason = 0;
        overall->ms = later->ms;
    } else if (!overall->status || lb_status_failed(later->status) ||
               later->status < overall->status) {
        *overall = *later;
    }
}

GArray *lb_merge_claims(LbStore *store, const GPtrArray *sources, const json_t *aliases,
                        LbMergeDoubts *doubts)
{
    size_t count = lb_store_test_names(store)->len;
    g_autofree Best *attempt = g_new0(Best, count);
    g_autofree LbRow *overall = g_new0(LbRow, count);
    Merge merge = {store, aliases, attempt, overall, doubts};
    size_t position = 0;
    LB_EACH (const LbStoredSource, source, sources) {
        const LbStoredSource *next = lb_array_at(sources, ++position);
        offer_source(&merge, source);
        if (next && next->attempt == source->attempt)
            continue;
        for (size_t test = 1; test < count; test++)
            if (attempt[test].row.status)
                fold_attempt(&overall[test], &attempt[test].row);
        if (next)
            memset(attempt, 0, count * sizeof *attempt);
    }
    GArray *rows = lb_rows_new();
    for (size_t test = 1; test < count; test++)
        if (overall[test].status)
            g_array_append_val(rows, overall[test]);
    return rows;
}
