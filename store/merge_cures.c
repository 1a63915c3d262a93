#include "store/merge_cures.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/model/origin.h"
#include "core/model/overlap.h"

static void add_finished_tests(GHashTable *tests, const LbStoredSource *source)
{
    for (size_t i = 0; i < source->claims->len; i++)
        if (lb_status_finished(lb_row_at(source->claims, i)->status))
            g_hash_table_add(tests, GUINT_TO_POINTER(lb_row_at(source->claims, i)->test));
}

static void add_excluded_tests(GHashTable *tests, const LbStoredSource *source)
{
    for (size_t i = 0; i < source->claims->len; i++)
        if (lb_row_at(source->claims, i)->status == LB_EXCLUDED)
            g_hash_table_add(tests, GUINT_TO_POINTER(lb_row_at(source->claims, i)->test));
}

static GHashTable *finished_tests(const LbStoredSource *source)
{
    GHashTable *tests = g_hash_table_new(NULL, NULL);
    add_finished_tests(tests, source);
    return tests;
}

/* How many of `tests` the file finished too. */
static size_t count_shared(GHashTable *tests, const LbStoredSource *source)
{
    size_t count = 0;
    uint32_t last = 0;
    for (size_t i = 0; i < source->claims->len; i++) {
        const LbRow *claim = lb_row_at(source->claims, i);
        if (!lb_status_finished(claim->status) || claim->test == last)
            continue;
        count += g_hash_table_contains(tests, GUINT_TO_POINTER(claim->test));
        last = claim->test;
    }
    return count;
}

static bool is_whole(const LbStoredSource *source)
{
    return lb_format_has_results(source->format) && !lb_json_text(source->facts, "problem");
}

static bool is_from_same_place(const LbStoredSource *bad, const LbStoredSource *other)
{
    if (!bad->origin)
        return lb_same_file_name(bad->name, other->name);
    return lb_origin_is_at(other->origin, bad->origin);
}

/* A log with several runners is stored as a source for each. */
static bool is_part_of_same_log(const LbStoredSource *bad, const LbStoredSource *other)
{
    return bad->format && bad->format != other->format && bad->attempt == other->attempt &&
           !lb_json_flag(bad->facts, "broken") && lb_same(bad->origin, other->origin) &&
           bad->origin && !lb_origin_is_pipe(bad->origin);
}

static bool is_namesake(const LbStoredSource *bad, const LbStoredSource *other)
{
    return lb_same_file_name(bad->name, other->name) || is_from_same_place(bad, other);
}

/* Whether `other` is no other file's retry, and no other shard was stored under its path. */
static bool is_unrivalled(const LbStoredSource *bad, const LbStoredSource *other,
                          const GPtrArray *sources)
{
    g_autoptr(GHashTable) tests = finished_tests(other);
    LB_EACH (const LbStoredSource, rival, sources) {
        if (rival == bad || rival == other || rival->attempt != bad->attempt ||
            !is_namesake(bad, rival))
            continue;
        bool same_tests = count_shared(tests, rival) > 0;
        if (other->attempt == bad->attempt) {
            if (is_whole(rival) && !same_tests && lb_same(rival->origin, other->origin))
                return false;
        } else if (same_tests || (!is_whole(rival) && !is_from_same_place(bad, other))) {
            return false;
        }
    }
    return true;
}

/* `known` are the tests that the bad file is known to have had. */
static bool is_whole_version(const LbStoredSource *bad, GHashTable *known,
                             const LbStoredSource *other, const GPtrArray *sources)
{
    if (bad->format == LB_FORMAT_DEQP_FAILURES)
        return other->format == LB_FORMAT_DEQP_RUNNER && other->attempt == bad->attempt &&
               count_shared(known, other) > 0;
    if (!is_namesake(bad, other) || is_part_of_same_log(bad, other) ||
        (json_object_get(bad->facts, "shards") && !lb_same_shards(bad->facts, other->facts)))
        return false;
    if (lb_json_int(other->facts, "announced") < lb_json_int(bad->facts, "announced"))
        return false;
    if (g_hash_table_size(known))
        return count_shared(known, other) == g_hash_table_size(known);
    /* With no test to go by, only its path or its shard number tells which shard a file was. */
    bool identified = json_object_get(bad->facts, "shards") ||
                      (is_from_same_place(bad, other) && !lb_origin_is_pipe(bad->origin));
    return (identified || other->attempt > bad->attempt) && is_unrivalled(bad, other, sources);
}

/* The last of the files that, with the log, finish as many tests as it announced. */
static const LbStoredSource *find_finisher(const LbStoredSource *log, GHashTable *known,
                                           const GPtrArray *sources)
{
    bool quiet = lb_json_flag(log->facts, "quiet");
    g_autoptr(GHashTable) finished = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) other_shards = g_hash_table_new(NULL, NULL);
    const LbStoredSource *finisher = NULL;
    LB_EACH (const LbStoredSource, other, sources) {
        if (is_whole(other) && !is_part_of_same_log(log, other) &&
            (other->attempt > log->attempt || quiet)) {
            add_finished_tests(finished, other);
            /* A quiet log's number includes the tests that a filter left out. */
            if (quiet && other->attempt == log->attempt)
                add_excluded_tests(finished, other);
            finisher = other;
        } else if (other->attempt <= log->attempt && !quiet && !count_shared(known, other)) {
            add_finished_tests(other_shards, other);
        }
    }
    add_finished_tests(finished, log);
    GHashTableIter each;
    g_hash_table_iter_init(&each, other_shards);
    for (void *test; g_hash_table_iter_next(&each, &test, NULL);)
        g_hash_table_remove(finished, test);
    int64_t announced = lb_json_int(log->facts, "announced");
    return announced && g_hash_table_size(finished) >= announced ? finisher : NULL;
}

/* A build's log has no tests to go by: its next attempt's says whether that one stopped. */
static const LbStoredSource *find_later_log(const LbStoredSource *log, const GPtrArray *sources)
{
    LB_EACH (const LbStoredSource, other, sources)
        if (other->attempt > log->attempt && !lb_json_text(other->facts, "problem") &&
            is_namesake(log, other) && is_unrivalled(log, other, sources))
            return other;
    return NULL;
}

const LbStoredSource *lb_cure_of(LbStore *store, const LbStoredSource *bad,
                                 const GPtrArray *sources)
{
    if (!bad->format && !lb_json_flag(bad->facts, "broken"))
        return find_later_log(bad, sources);
    g_autoptr(GHashTable) known = finished_tests(bad);
    LB_EACH_JSON (name, json_object_get(bad->facts, "had"))
        g_hash_table_add(known, GUINT_TO_POINTER(lb_store_test_id(store, json_string_value(name))));
    LB_EACH (const LbStoredSource, other, sources)
        if (is_whole(other) && other->attempt >= bad->attempt &&
            is_whole_version(bad, known, other, sources))
            return other;
    return lb_json_int(bad->facts, "announced") ? find_finisher(bad, known, sources) : NULL;
}

LbStrings *lb_describe_cures(LbStore *store, const GPtrArray *sources)
{
    LbStrings *sentences = lb_strings_new();
    LB_EACH (const LbStoredSource, bad, sources) {
        const char *problem = lb_json_text(bad->facts, "problem");
        const LbStoredSource *cure = problem ? lb_cure_of(store, bad, sources) : NULL;
        if (!cure)
            continue;
        g_autoptr(GHashTable) tests = finished_tests(cure);
        lb_strings_printf(sentences, "%s (attempt %d, %s) makes up for %s (%s)",
                          lb_stored_source_place(cure), cure->attempt,
                          lb_count(g_hash_table_size(tests), "test").text,
                          lb_stored_source_place(bad), problem);
    }
    return sentences;
}
