#include "ingest/unread/lines.h"

#include "core/base/text.h"
#include "core/model/unread.h"
#include "ingest/io/numbers.h"
#include "ingest/unread/shape.h"
#include "ingest/unread/signatures.h"

typedef struct {
    GRegex *mark, *test, *failure, *end;
} Patterns;

/* What the text has shown of one format. */
typedef struct {
    const LbLineSignature *signature;
    const Patterns *patterns;
    LbUnread unread;
    GHashTable *failing; /* in the run under way, where a wrapper's retry can still pass */
    char *last;          /* the test named last */
    int hits;
    bool marked, running;
} Sighting;

struct LbForeignLines {
    Sighting *sightings;
    Sighting *wrapper; /* whose run is under way */
};

typedef struct {
    Patterns *rows;
    GRegex *any; /* spares most lines the rows */
} Compiled;

static GRegex *compile(const char *pattern, GString *any)
{
    if (!pattern)
        return NULL;
    GRegex *regex = NULL;
    g_autofree char *anchored = g_strdup_printf("^(?|%s)", pattern);
    if (any)
        g_string_append_printf(any, "|%s", pattern);
    return lb_regex(&regex, anchored);
}

static void *compile_all(G_GNUC_UNUSED void *data)
{
    static Compiled all;
    g_autoptr(GString) any = g_string_new("(?!)");
    all.rows = g_new(Patterns, lb_line_signature_count);
    for (size_t i = 0; i < lb_line_signature_count; i++) {
        const LbLineSignature *row = &lb_line_signatures[i];
        all.rows[i] = (Patterns){compile(row->mark, any), compile(row->test, any),
                                 compile(row->failure, any), compile(row->end, any)};
    }
    all.any = compile(any->str, NULL);
    return &all;
}

static const Compiled *compiled(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, compile_all, NULL);
}

LbForeignLines *lb_foreign_lines_new(void)
{
    return g_new0(LbForeignLines, 1);
}

static void start_sightings(LbForeignLines *lines)
{
    lines->sightings = g_new(Sighting, lb_line_signature_count);
    for (size_t i = 0; i < lb_line_signature_count; i++)
        lines->sightings[i] = (Sighting){.signature = &lb_line_signatures[i],
                                         .patterns = &compiled()->rows[i],
                                         .unread = lb_unread_new(lb_line_signatures[i].format),
                                         .failing = lb_table_new(NULL)};
}

void lb_foreign_lines_free(LbForeignLines *lines)
{
    for (size_t i = 0; lines->sightings && i < lb_line_signature_count; i++) {
        lb_unread_clear(&lines->sightings[i].unread);
        g_hash_table_unref(lines->sightings[i].failing);
        g_free(lines->sightings[i].last);
    }
    g_free(lines->sightings);
    g_free(lines);
}

static bool matches(const GRegex *pattern, const char *line)
{
    return pattern && g_regex_match(pattern, line, 0, NULL);
}

static void close_run(Sighting *sighting)
{
    g_autoptr(GPtrArray) failing = lb_sorted_keys(sighting->failing);
    LB_EACH (const char, name, failing)
        lb_unread_note(&sighting->unread, name, true);
    g_hash_table_remove_all(sighting->failing);
    if (sighting->running && !sighting->unread.stopped_at)
        sighting->unread.stopped_at = g_strdup(sighting->last ? sighting->last : "");
    sighting->running = false;
}

static void note_name(Sighting *sighting, const char *name, bool failed)
{
    char *valid = lb_text_line(name);
    g_free(sighting->last);
    sighting->last = valid;
    lb_unread_note(&sighting->unread, valid, false);
    if (failed)
        g_hash_table_add(sighting->failing, g_strdup(valid));
    else if (sighting->signature->wraps && sighting->running)
        g_hash_table_remove(sighting->failing, valid);
}

static bool read_outcome(Sighting *sighting, const GRegex *pattern, const char *line, bool failed)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!pattern || !g_regex_match(pattern, line, 0, &match))
        return false;
    LbUnread *unread = &sighting->unread;
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autofree char *digits = g_match_info_fetch(match, 2);
    int64_t count = lb_filled(digits) ? lb_count_parse(digits) : -1;
    sighting->hits += count != 0 && sighting->hits < G_MAXINT;
    if (lb_filled(name))
        note_name(sighting, name, failed);
    else if (count >= 0)
        *(failed ? &unread->counted_failures : &unread->counted) += count;
    /* Some formats give the outcome on a line of its own, after the name. */
    else if (failed && sighting->running && sighting->last)
        g_hash_table_add(sighting->failing, g_strdup(sighting->last));
    else if (failed)
        unread->counted_failures = MAX(unread->counted_failures, 1);
    if (count < 0 || failed)
        unread->counted = MAX(unread->counted, 1);
    return true;
}

/* Returns whether the line is this format's. */
static bool read_line(Sighting *sighting, const char *line, bool *failed)
{
    const Patterns *patterns = sighting->patterns;
    bool mark = matches(patterns->mark, line), end = matches(patterns->end, line);
    if (mark && patterns->end) {
        close_run(sighting);
        g_clear_pointer(&sighting->last, g_free);
        sighting->running = true;
    }
    sighting->marked |= mark;
    *failed = read_outcome(sighting, patterns->failure, line, true);
    bool outcome = *failed || read_outcome(sighting, patterns->test, line, false);
    if (end) {
        sighting->running = false;
        close_run(sighting);
    }
    return mark || end || outcome;
}

LbLineKind lb_foreign_lines_read(LbForeignLines *lines, const char *line)
{
    LbLineKind unclaimed = lines->wrapper ? LB_LINE_WRAPPED : LB_LINE_OTHER;
    if (!matches(compiled()->any, line))
        return unclaimed;
    if (!lines->sightings)
        start_sightings(lines);
    for (size_t i = 0; i < lb_line_signature_count; i++) {
        Sighting *sighting = &lines->sightings[i];
        bool failed;
        if ((lines->wrapper && lines->wrapper != sighting) || !read_line(sighting, line, &failed))
            continue;
        lines->wrapper = sighting->signature->wraps && sighting->running ? sighting : NULL;
        return failed && sighting->signature->format ? LB_LINE_FAILURE : LB_LINE_OTHER;
    }
    return unclaimed;
}

bool lb_foreign_lines_are_wrapped(const LbForeignLines *lines)
{
    return lines->wrapper;
}

static bool is_convincing(const Sighting *sighting)
{
    const LbLineSignature *signature = sighting->signature;
    int64_t failures = g_hash_table_size(sighting->unread.failures);
    if (!signature->format)
        return lb_looks_like_results(lb_unread_tests(&sighting->unread) - failures, failures);
    if (sighting->marked)
        return sighting->hits || sighting->unread.stopped_at;
    return signature->enough && sighting->hits >= signature->enough;
}

void lb_foreign_lines_keep(LbForeignLines *lines, bool understood, json_t *facts)
{
    bool explained = understood;
    for (size_t i = 0; lines->sightings && i < lb_line_signature_count; i++) {
        Sighting *sighting = &lines->sightings[i];
        close_run(sighting);
        /* Where a runner is known, lines that only look like results are its tests' output. */
        if (!is_convincing(sighting) || (explained && !sighting->signature->format) ||
            (understood && !lb_unread_shows_trouble(&sighting->unread)))
            continue;
        sighting->unread.may_rename = sighting->signature->wraps;
        lb_unread_keep(&sighting->unread, facts);
        explained = true;
    }
}
