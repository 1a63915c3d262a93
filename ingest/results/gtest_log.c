/* What GoogleTest programs print. Several may write at once, as MPI ranks do, so a result finds its
 * test by name. */
#include "core/model/test_name.h"
#include "ingest/results/console_format.h"

typedef struct Test {
    LbOutput output;
    struct Test *earlier; /* of the same name, and unfinished too */
} Test;

typedef struct {
    GHashTable *running; /* Test by name */
    GHashTable *named;
    Test *current;  /* the one that is printing */
    LbOutput loose; /* output outside any test, from its first failure or skip */
    bool loose_failed;
    char *suite;
    int64_t headers, endings, started, announced, ran;
    int64_t counts[LB_STATUS_END];
    int64_t never_started;
    bool is_idle; /* a header announced tests, and none has started */
} Gtest;

enum { MARK_LENGTH = sizeof "[ RUN      ] " - 1 };

static void add_test(LbReading *reading, Gtest *gtest, const char *name, LbCase test)
{
    const char *dot = strrchr(name, '.');
    g_autofree char *suite = g_strndup(name, dot ? (size_t)(dot - name) : 0);
    test.group = suite;
    test.name = dot ? dot + 1 : name;
    g_hash_table_add(gtest->named, g_strdup(name));
    lb_reading_add(reading, &test);
}

static LbCase case_of(LbStatus status, double seconds, const LbOutput *output)
{
    return (LbCase){.status = status,
                    .seconds = seconds,
                    .output = lb_output_text(output),
                    .dropped = output->dropped};
}

/* A failure in a suite's or the program's set-up or tear-down belongs to no test. */
static void flush_loose(LbReading *reading, Gtest *gtest)
{
    LbCase test = case_of(LB_FAIL, -1, &gtest->loose);
    test.group = gtest->suite;
    test.name = LB_SUITE_ERROR;
    if (gtest->loose_failed && gtest->headers > gtest->endings)
        lb_reading_add(reading, &test);
    lb_output_clear(&gtest->loose);
    gtest->loose_failed = false;
}

static void start_test(Gtest *gtest, const char *name)
{
    gtest->current = g_new0(Test, 1);
    gtest->current->earlier = g_hash_table_lookup(gtest->running, name);
    g_hash_table_insert(gtest->running, g_strdup(name), gtest->current);
    gtest->started++;
    gtest->is_idle = false;
}

static void end_test(LbReading *reading, Gtest *gtest, const char *name, LbCase result)
{
    Test *test = g_hash_table_lookup(gtest->running, name);
    result.output = lb_output_text(&test->output);
    result.dropped = test->output.dropped;
    add_test(reading, gtest, name, result);
    if (test->earlier)
        g_hash_table_insert(gtest->running, g_strdup(name), test->earlier);
    else
        g_hash_table_remove(gtest->running, name);
    if (gtest->current == test)
        gtest->current = NULL;
    lb_output_clear(&test->output);
    g_free(test);
}

static void read_result(LbReading *reading, Gtest *gtest, LbStatus status, const char *text,
                        bool terminated)
{
    static GRegex *count, *timed;
    g_auto(GStrv) counted = lb_regex_groups(lb_regex(&count, "^(\\d+) tests?[.,]"), text);
    if (counted) {
        gtest->counts[status] += lb_count_parse(counted[1]);
        return;
    }
    g_autofree char *name = g_strndup(text, strcspn(text, ", "));
    g_auto(GStrv) time = lb_regex_groups(lb_regex(&timed, " \\((\\d+) ms\\)$"), text);
    double seconds = time ? (double)lb_count_parse(time[1]) / 1000 : -1;
    /* With --gtest_brief a failure has no start, and the last lists may name what the log lost. */
    bool is_new =
        strchr(name, '.') &&
        (time || (terminated && gtest->endings && !g_hash_table_contains(gtest->named, name)));
    if (g_hash_table_contains(gtest->running, name)) {
        end_test(reading, gtest, name, (LbCase){.status = status, .seconds = seconds});
    } else if (is_new) {
        add_test(reading, gtest, name, case_of(status, seconds, &gtest->loose));
        gtest->loose_failed = false;
        flush_loose(reading, gtest);
    }
}

static void read_banner(LbReading *reading, Gtest *gtest, const char *text)
{
    static GRegex *banner;
    g_auto(GStrv) groups =
        lb_regex_groups(lb_regex(&banner, "^(Running )?(\\d+) tests? from "), text);
    if (!groups)
        return;
    int64_t count = lb_count_parse(groups[2]);
    flush_loose(reading, gtest);
    g_clear_pointer(&gtest->suite, g_free);
    gtest->current = NULL;
    if (*groups[1]) {
        gtest->headers++;
        gtest->announced += count;
    } else {
        gtest->endings++;
        gtest->ran += count;
        gtest->headers = MAX(gtest->headers, gtest->endings);
    }
    /* After a skip in the global environment, GoogleTest counts every test as passed. */
    if (!*groups[1] && gtest->is_idle) {
        gtest->counts[LB_PASS] -= count;
        gtest->never_started += count;
    }
    gtest->is_idle = *groups[1] && count;
}

static void read_heading(LbReading *reading, Gtest *gtest, const char *text)
{
    static GRegex *suite;
    g_auto(GStrv) groups = lb_regex_groups(lb_regex(&suite, "^\\d+ tests? from ([^ ,]+)"), text);
    flush_loose(reading, gtest);
    g_free(gtest->suite);
    gtest->suite = groups ? g_strdup(groups[1]) : NULL;
}

static LbLineOwner read_marked(LbReading *reading, Gtest *gtest, const char *mark, bool terminated)
{
    const char *text = mark + MARK_LENGTH;
    if (!gtest->running) {
        gtest->running = lb_table_new(NULL);
        gtest->named = lb_table_new(NULL);
    }
    if (lb_text_after(mark, "[=")) {
        read_banner(reading, gtest, text);
    } else if (lb_text_after(mark, "[-")) {
        read_heading(reading, gtest, text);
    } else if (lb_text_after(mark, "[ RUN")) {
        g_autofree char *name = g_strndup(text, strcspn(text, ", "));
        flush_loose(reading, gtest);
        if (terminated && *name)
            start_test(gtest, name);
    } else if (lb_text_after(mark, "[ DISABLED")) {
        if (terminated)
            add_test(reading, gtest, text,
                     (LbCase){.status = LB_UNSUPPORTED, .seconds = -1, .reason = LB_DISABLED});
    } else if (lb_text_after(mark, "[  FAILED")) {
        read_result(reading, gtest, LB_FAIL, text, terminated);
        return lb_text_after(text, "0 tests") ? LB_LINE_MINE : LB_LINE_FAILS;
    } else {
        LbStatus status = lb_text_after(mark, "[  SKIPPED") ? LB_UNSUPPORTED : LB_PASS;
        read_result(reading, gtest, status, text, terminated);
    }
    return LB_LINE_MINE;
}

/* A test's output need not end its line. */
static const char *find_mark(const Gtest *gtest, const char *line)
{
    static const char *const marks[] = {"[ RUN      ] ", "[       OK ] ", "[  FAILED  ] ",
                                        "[  SKIPPED ] ", "[  PASSED  ] ", "[ DISABLED ] ",
                                        "[==========] ", "[----------] ", NULL};
    bool anywhere = gtest->current || gtest->headers > gtest->endings;
    for (const char *at = line; (at = strchr(at, '[')) && (anywhere || at == line); at++)
        LB_EACH_STRING (mark, marks)
            if (lb_text_after(at, mark))
                return at;
    return NULL;
}

static bool tells_of_death(const char *line)
{
    static GRegex *death;
    return g_regex_match(
        lb_regex(&death,
                 "^(?:\\S+: line \\d+: +\\d+ )?(?:Aborted|Segmentation fault|Killed|Bus error"
                 "|Illegal instruction|Floating point exception|Terminated)\\b"),
        line, 0, NULL);
}

static LbLineOwner read_line(LbReading *reading, void *state, const char *line, bool terminated)
{
    Gtest *gtest = state;
    const char *mark = find_mark(gtest, line);
    if (mark && mark > line && gtest->current) {
        g_autofree char *before = g_strndup(line, (size_t)(mark - line));
        lb_output_append_line(&gtest->current->output, before);
    }
    if (mark)
        return read_marked(reading, gtest, mark, terminated);
    if (gtest->current) {
        lb_output_append_line(&gtest->current->output, line);
        if (tells_of_death(line))
            gtest->current = NULL;
        return gtest->current ? LB_LINE_MINE : LB_LINE_NOT_MINE;
    }
    bool fails = g_str_has_suffix(line, ": Failure") ||
                 (gtest->headers > gtest->endings && strstr(line, "): error: "));
    gtest->loose_failed |= fails;
    if (gtest->loose_failed)
        lb_output_append_line(&gtest->loose, line);
    return LB_LINE_NOT_MINE;
}

static void fail_unfinished(LbReading *reading, Gtest *gtest)
{
    g_autoptr(GPtrArray) names = lb_sorted_keys(gtest->running);
    LB_EACH (const char, key, names) {
        g_autofree char *name = g_strdup(key);
        lb_source_doubt(reading->source, "a GoogleTest program ended during %.200s", name);
        for (const Test *test; (test = g_hash_table_lookup(gtest->running, name));)
            end_test(
                reading, gtest, name,
                (LbCase){.status = LB_FAIL,
                         .seconds = -1,
                         .reason = test->output.text ? NULL : "the program ended in this test"});
    }
}

static void finish(LbReading *reading, void *state)
{
    Gtest *gtest = state;
    LbSource *source = reading->source;
    if (gtest->running) {
        fail_unfinished(reading, gtest);
        flush_loose(reading, gtest);
        bool cut = gtest->headers > gtest->endings || (source->claims->len && !gtest->endings) ||
                   gtest->counts[LB_FAIL] > (int64_t)lb_source_failed(source);
        if (cut && !lb_json_text(source->facts, "problem"))
            lb_source_doubt(source, "GoogleTest's log is cut off after %s",
                            lb_count(gtest->started, "test").text);
        if (gtest->announced)
            lb_json_set_int(source->facts, "announced", gtest->announced);
        if (gtest->never_started)
            lb_console_doubt_names(
                source, gtest->ran,
                "a GoogleTest program started none of its tests, as after a skip "
                "or a failure in its global environment");
        lb_console_keep_counts(source, gtest->counts);
        g_hash_table_unref(gtest->running);
        g_hash_table_unref(gtest->named);
    }
    lb_output_clear(&gtest->loose);
    g_free(gtest->suite);
}

const LbConsoleFormat lb_gtest_log_format = {LB_FORMAT_GTEST_LOG, sizeof(Gtest), read_line, finish};
