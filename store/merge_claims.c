#include "store/merge_claims.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/model/skip_reason.h"
#include "store/rows.h"
#include "store/sql.h"

typedef struct {
    LbRow row;
    LbFormat format;
} Best;

/* The files of one attempt that have a test failing, and not failing. */
typedef struct {
    const LbStoredSource *failing, *denying;
    const LbStoredSource *last_failing;
} Sides;

typedef struct {
    LbStore *store;
    const json_t *aliases;
    Best *attempt; /* by test id */
    Sides *sides;  /* likewise */
    GArray *tests; /* the ids that have a claim, so that old names cost nothing */
    bool *is_claimed;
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

/* A failure beats whatever denies it, and one shard's EXCLUDED yields to another's result. */
static int rank_of(LbStatus status, LbFormat format)
{
    if (status == LB_EXCLUDED)
        return 1;
    return (int)format + (lb_status_failed(status) ? LB_FORMAT_END : 0);
}

static bool is_build_only(const LbStoredSource *source)
{
    return lb_same(lb_json_text(source->facts, "mode"), lb_mode_name(LB_MODE_BUILD_ONLY));
}

/* A file that has a test twice says the worst. That it compiled denies no failure. */
static void take_side(Sides *sides, LbStatus status, const LbStoredSource *source)
{
    if (lb_status_failed(status)) {
        sides->last_failing = source;
        if (!sides->failing)
            sides->failing = source;
        if (sides->denying == source)
            sides->denying = NULL;
    } else if (lb_status_finished(status) && !sides->denying && sides->last_failing != source &&
               !is_build_only(source)) {
        sides->denying = source;
    }
}

static void offer(Merge *merge, uint32_t test, const LbRow *claim, const LbStoredSource *source)
{
    Best *best = &merge->attempt[test];
    int lead = rank_of(claim->status, source->format) - rank_of(best->row.status, best->format);
    if (!merge->is_claimed[test])
        g_array_append_val(merge->tests, test);
    merge->is_claimed[test] = true;
    take_side(&merge->sides[test], claim->status, source);
    if (lead > 0 || (lead == 0 && claim->status < best->row.status)) {
        *best = (Best){*claim, source->format};
        best->row.test = test;
    } else if (claim->status == best->row.status) {
        add_detail(merge->store, &best->row, claim);
    }
}

static uint32_t candidate_id(const Merge *merge, const json_t *candidates, size_t index)
{
    return lb_store_test_id(merge->store, json_string_value(json_array_get(candidates, index)));
}

/* `claims` are the `count` cases that one xunit file has under one name. */
static void offer_aliased(Merge *merge, const LbStoredSource *source, const LbRow *claims,
                          size_t count, const json_t *candidates)
{
    size_t choices = json_array_size(candidates);
    if (choices == 1 || choices == count) {
        for (size_t i = 0; i < count; i++)
            offer(merge, candidate_id(merge, candidates, i % choices), &claims[i], source);
        return;
    }
    /* Of the tests that a better format reports under this name, the one that fared worst. */
    const LbRow *worst = NULL;
    for (size_t i = 0; i < choices; i++) {
        const Best *best = &merge->attempt[candidate_id(merge, candidates, i)];
        if (best->format && !lb_format_mangles(best->format) && best->row.status != LB_EXCLUDED &&
            (!worst || best->row.status < worst->status))
            worst = &best->row;
    }
    if (!worst)
        merge->doubts->unplaced += count;
    for (size_t i = 0; worst && i < count; i++)
        if (lb_status_failed(claims[i].status))
            offer(merge, worst->test, &claims[i], source);
}

static void offer_source(Merge *merge, const LbStoredSource *source)
{
    bool aliased = lb_format_mangles(source->format) && json_object_size(merge->aliases);
    for (size_t i = 0, count; i < source->claims->len; i += count) {
        const LbRow *claim = lb_row_at(source->claims, i);
        const json_t *candidates =
            aliased ? json_object_get(merge->aliases, merge->store->test_names->pdata[claim->test])
                    : NULL;
        count = 1;
        if (!candidates) {
            offer(merge, claim->test, claim, source);
            continue;
        }
        while (i + count < source->claims->len && claim[count].test == claim->test)
            count++;
        offer_aliased(merge, source, claim, count, candidates);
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

/* A dispute stands until a later attempt runs the test. */
static void fold_dispute(Sides *standing, const Sides *later, LbStatus status)
{
    /* Debian's lit does not count an XPASS as a failure, so its xunit has a pass. */
    bool both_are_right =
        status == LB_XPASS && later->denying && later->denying->format == LB_FORMAT_LIT_XUNIT;
    if (later->failing && later->denying && !is_build_only(later->failing) && !both_are_right)
        *standing = *later;
    else if (lb_status_ran(status) && standing->failing)
        *standing = (Sides){0};
}

static char *describe_disputes(LbStore *store, const Sides *disputes, const GArray *tests)
{
    const GPtrArray *names = lb_store_test_names(store);
    size_t first = 0;
    int64_t disputed = 0;
    for (size_t i = 0; i < tests->len; i++) {
        uint32_t test = g_array_index(tests, uint32_t, i);
        if (!disputes[test].failing)
            continue;
        disputed++;
        if (!first || strcmp(names->pdata[test], names->pdata[first]) < 0)
            first = test;
    }
    if (!disputed)
        return NULL;
    return g_strdup_printf("its files disagree about %s: '%s' fails in %s but not in %s",
                           lb_count(disputed, "failure").text, (char *)names->pdata[first],
                           disputes[first].failing->label, disputes[first].denying->label);
}

/* The tail of a log may count failures that it no longer names. */
static char *describe_denied_count(const GPtrArray *sources, int attempt)
{
    const LbStoredSource *counting = NULL, *denying = NULL;
    LB_EACH (const LbStoredSource, source, sources) {
        int64_t failed = 0;
        for (LbStatus status = LB_FAIL; lb_status_failed(status); status++)
            failed += lb_facts_counted(source->facts, status);
        if (source->attempt == attempt && failed)
            counting = source;
        else if (source->attempt == attempt && source->claims->len)
            denying = source;
    }
    if (!counting || !denying)
        return NULL;
    return g_strdup_printf("its files disagree: %s counts failures, and %s has none",
                           counting->label, denying->label);
}

/* Folds the attempt into `overall`, which is in the order of `merge->tests`. Returns whether it
 * names a failure. */
static bool end_attempt(const Merge *merge, bool is_last, LbRow *overall, Sides *disputes)
{
    bool names_failures = false;
    for (size_t i = 0; i < merge->tests->len; i++) {
        uint32_t test = g_array_index(merge->tests, uint32_t, i);
        const LbRow *row = &merge->attempt[test].row;
        if (!row->status)
            continue;
        fold_attempt(&overall[i], row);
        fold_dispute(&disputes[test], &merge->sides[test], row->status);
        names_failures |= merge->sides[test].failing != NULL;
        if (!is_last) {
            merge->attempt[test] = (Best){0};
            merge->sides[test] = (Sides){0};
        }
    }
    return names_failures;
}

static int compare_ids(const void *a, const void *b, G_GNUC_UNUSED void *unused)
{
    return LB_ORDER(((const LbRow *)a)->test, ((const LbRow *)b)->test);
}

GArray *lb_merge_claims(LbStore *store, const GPtrArray *sources, const json_t *aliases,
                        LbMergeDoubts *doubts)
{
    size_t count = lb_store_test_names(store)->len, position = 0;
    g_autofree Best *attempt = g_new0(Best, count);
    g_autofree Sides *sides = g_new0(Sides, count);
    g_autofree Sides *disputes = g_new0(Sides, count);
    g_autofree bool *is_claimed = g_new0(bool, count);
    g_autoptr(GArray) tests = g_array_new(false, false, sizeof(uint32_t));
    Merge merge = {store, aliases, attempt, sides, tests, is_claimed, doubts};
    GArray *rows = lb_rows_new();
    LB_EACH (const LbStoredSource, source, sources) {
        const LbStoredSource *next = lb_array_at(sources, ++position);
        offer_source(&merge, source);
        if (next && next->attempt == source->attempt)
            continue;
        g_array_set_size(rows, tests->len);
        if (!end_attempt(&merge, !next, (LbRow *)(void *)rows->data, disputes) && !doubts->dispute)
            doubts->dispute = describe_denied_count(sources, source->attempt);
    }
    if (!doubts->dispute)
        doubts->dispute = describe_disputes(store, disputes, tests);
    lb_array_sort(rows, compare_ids, NULL);
    return rows;
}
