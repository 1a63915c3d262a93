/* What ctest prints. Names match those of its XML files, so that they merge. */
#include "ingest/results/console_format.h"

typedef struct {
    char *name, *verdict;
    int64_t number;
    LbStatus status;
    double seconds;
    LbOutput output;
    bool started; /* rather than shown by --progress, which prints nothing more of a pass */
} Test;

typedef struct {
    int64_t total, summary_failures;
    GHashTable *running;           /* Test by its number */
    GHashTable *finished, *failed; /* numbers; under --repeat, by the last try, as CTest counts */
    bool summarised, is_retry, has_header;
} Run;

typedef struct {
    Run run;
    Test *last;          /* its output may follow */
    GHashTable *failing; /* by name, the index of a claim that a retry could clear */
    int64_t announced, earlier_total, earlier_failed;
    int nested; /* runs of ctest inside the last test's output */
    bool in_verdict;
} Ctest;

static void free_test(void *data)
{
    Test *test = data;
    g_free(test->name);
    g_free(test->verdict);
    lb_output_clear(&test->output);
    g_free(test);
}

static void add_test(LbReading *reading, Ctest *ctest, const Test *test)
{
    Run *run = &ctest->run;
    bool first_try = g_hash_table_add(run->finished, GINT_TO_POINTER(test->number));
    bool failed = lb_status_failed(test->status);
    void *index;
    if (failed)
        g_hash_table_add(run->failed, GINT_TO_POINTER(test->number));
    else
        g_hash_table_remove(run->failed, GINT_TO_POINTER(test->number));
    if ((run->is_retry || !first_try) &&
        g_hash_table_lookup_extended(ctest->failing, test->name, NULL, &index)) {
        LbClaim *claim = lb_source_claim(reading->source, GPOINTER_TO_SIZE(index));
        if (test->status == LB_PASS) {
            claim->status = LB_FLAKYPASS;
            claim->reason = NULL;
            g_hash_table_remove(ctest->failing, test->name);
        }
        return;
    }
    if (failed)
        g_hash_table_insert(ctest->failing, g_strdup(test->name),
                            GSIZE_TO_POINTER(reading->source->claims->len));
    lb_reading_add(reading, &(LbCase){.group = test->name,
                                      .name = test->name,
                                      .status = test->status,
                                      .seconds = test->seconds,
                                      .reason = test->verdict,
                                      .output = lb_output_text(&test->output),
                                      .dropped = test->output.dropped});
}

static void flush_last(LbReading *reading, Ctest *ctest)
{
    if (ctest->last)
        add_test(reading, ctest, ctest->last);
    g_clear_pointer(&ctest->last, free_test);
    ctest->nested = 0;
    ctest->in_verdict = false;
}

static int compare_numbers(const void *a, const void *b)
{
    return LB_ORDER(((const Test *)a)->number, ((const Test *)b)->number);
}

static void check_run(LbReading *reading, Ctest *ctest)
{
    const Run *run = &ctest->run;
    g_autoptr(GList) running = g_list_sort(g_hash_table_get_values(run->running), compare_numbers);
    int64_t failed = g_hash_table_size(run->failed);
    bool lists_failures = run->summarised && failed >= run->summary_failures;
    for (const GList *link = running; link && lists_failures; link = link->next) {
        Test *test = link->data;
        test->status = LB_PASS;
        if (!test->started)
            add_test(reading, ctest, test);
    }
    int64_t finished = g_hash_table_size(run->finished);
    LbPhrase done = lb_number(finished), total = lb_count(run->total, "test");
    if (!run->summarised && running)
        lb_source_doubt(reading->source, "CTest's log is cut off while '%.200s' runs",
                        ((Test *)running->data)->name);
    else if (finished < run->total && run->summarised && run->has_header)
        lb_source_doubt(reading->source, "CTest stopped after %s of %s", done.text, total.text);
    else if (finished < run->total)
        lb_source_doubt(reading->source, "CTest's log is cut off: it has %s of %s", done.text,
                        total.text);
    else if (run->summarised && !lists_failures)
        lb_source_doubt(reading->source, "CTest counts %s, and its log names %s",
                        lb_count(run->summary_failures, "failure").text, lb_number(failed).text);
    else if (!run->summarised && !finished)
        lb_source_doubt(reading->source, "CTest's log is cut off before its first test");
}

static void drop_run(Ctest *ctest)
{
    g_clear_pointer(&ctest->run.running, g_hash_table_unref);
    g_clear_pointer(&ctest->run.finished, g_hash_table_unref);
    g_clear_pointer(&ctest->run.failed, g_hash_table_unref);
    ctest->run = (Run){0};
}

static void end_run(LbReading *reading, Ctest *ctest)
{
    if (!ctest->run.running)
        return;
    flush_last(reading, ctest);
    check_run(reading, ctest);
    ctest->announced += ctest->run.is_retry ? 0 : ctest->run.total;
    ctest->earlier_total = MAX(ctest->earlier_total, ctest->run.total);
    ctest->earlier_failed = g_hash_table_size(ctest->run.failed);
    drop_run(ctest);
}

static void start_run(LbReading *reading, Ctest *ctest)
{
    end_run(reading, ctest);
    ctest->run.running = g_hash_table_new_full(NULL, NULL, NULL, free_test);
    ctest->run.finished = g_hash_table_new(NULL, NULL);
    ctest->run.failed = g_hash_table_new(NULL, NULL);
    if (!ctest->failing)
        ctest->failing = lb_table_new(NULL);
}

static Test *find_test(LbReading *reading, Ctest *ctest, const char *digits, const char *name)
{
    if (!ctest->run.running)
        start_run(reading, ctest);
    flush_last(reading, ctest);
    int64_t number = lb_count_parse(digits);
    Test *test = g_hash_table_lookup(ctest->run.running, GINT_TO_POINTER(number));
    if (!test) {
        test = g_new(Test, 1);
        *test = (Test){.name = g_strdup(name), .number = number, .seconds = -1};
        g_hash_table_insert(ctest->run.running, GINT_TO_POINTER(number), test);
    }
    return test;
}

static LbStatus status_of(const char *verdict)
{
    if (lb_text_after(verdict, "Passed"))
        return LB_PASS;
    if (lb_text_after(verdict, "Skipped") || strstr(verdict, "Disabled"))
        return LB_UNSUPPORTED;
    if (lb_text_after(verdict, "Timeout"))
        return LB_TIMEOUT;
    return lb_text_after(verdict, "Not Run") || lb_same(verdict, "BAD_COMMAND") ? LB_UNRESOLVED
                                                                                : LB_FAIL;
}

static LbLineOwner conclude(Ctest *ctest, Test *test, const char *verdict)
{
    g_hash_table_steal(ctest->run.running, GINT_TO_POINTER(test->number));
    ctest->last = test;
    test->status = status_of(verdict);
    if (strstr(verdict, "Disabled"))
        test->verdict = g_strdup(LB_DISABLED);
    else if (!lb_same(verdict, "Failed") && !lb_same(verdict, "Skipped"))
        test->verdict = g_strdup(verdict);
    return lb_status_failed(test->status) ? LB_LINE_FAILS : LB_LINE_MINE;
}

/* "***Exception: SegFault", "Subprocess aborted***Exception: " or "***Failed  Required …". */
static char *verdict_of(const char *text)
{
    const char *stars = strstr(text, "***");
    if (stars && stars > text && *text != ' ')
        return g_strndup(text, (size_t)(stars - text));
    const char *verdict = stars ? stars + 3 : text, *cause = lb_text_after(verdict, "Failed  ");
    return g_strstrip(g_strdup(cause && *cause != ' ' && *cause ? cause : verdict));
}

/* --rerun-failed runs just what failed. A run of everything again may be on another device. */
static void note_total(Ctest *ctest, int64_t total, const char *name)
{
    if (!ctest->run.total)
        ctest->run.is_retry = total == ctest->earlier_failed && total < ctest->earlier_total &&
                              g_hash_table_contains(ctest->failing, name);
    ctest->run.total = MAX(ctest->run.total, total);
}

enum { PLACE = 1, TOTAL, NUMBER, REST };

static bool is_outer_result(const Ctest *ctest, char **groups)
{
    return lb_count_parse(groups[TOTAL]) == ctest->run.total &&
           lb_count_parse(groups[PLACE]) > g_hash_table_size(ctest->run.finished) + 1;
}

static LbLineOwner read_result(LbReading *reading, Ctest *ctest, char **groups, bool terminated)
{
    static GRegex *outcome;
    g_auto(GStrv) parts = lb_regex_groups(
        lb_regex(&outcome,
                 "^(.+?) ?(?<!\\.)\\.*+(   Passed|\\*\\*\\*[A-Z].*?|(?<=\\.\\.)[A-Z][^*]*+"
                 "\\*\\*\\*Exception:.*?)(?:(?<! ) ++([\\d.,]++) sec)?$"),
        groups[REST]);
    bool whole = terminated || (parts && *parts[3]);
    /* A retry has no place in the run, and nor has a line of ctest -N. */
    if (!whole || (!parts && !*groups[PLACE]))
        return LB_LINE_MINE;
    if (ctest->run.summarised)
        start_run(reading, ctest);
    Test *test = find_test(reading, ctest, groups[NUMBER], parts ? parts[1] : groups[REST]);
    note_total(ctest, lb_count_parse(groups[TOTAL]), test->name);
    if (!parts)
        return LB_LINE_MINE;
    g_autofree char *verdict = verdict_of(parts[2]);
    test->seconds = lb_seconds_parse(parts[3]);
    ctest->in_verdict = !*parts[3];
    return conclude(ctest, test, verdict);
}

/* The lists at the end name tests whose own lines are lost, or were drawn over. */
static LbLineOwner read_listed(LbReading *reading, Ctest *ctest, const char *line)
{
    static GRegex *listed;
    g_auto(GStrv) groups = lb_regex_groups(
        lb_regex(&listed, "^\\s+(\\d+) - (.+) \\(([A-Z][\\w ]*)\\)(?: +[^()]*)?$"), line);
    if (!groups)
        return LB_LINE_NOT_MINE;
    flush_last(reading, ctest);
    if (g_hash_table_contains(ctest->run.finished, GINT_TO_POINTER(lb_count_parse(groups[1]))))
        return LB_LINE_MINE;
    LbLineOwner owner = conclude(ctest, find_test(reading, ctest, groups[1], groups[2]), groups[3]);
    flush_last(reading, ctest);
    return owner;
}

/* With -V, each line of a test's output has its number. */
static bool read_numbered_output(Ctest *ctest, const char *line)
{
    static GRegex *own;
    const char *text = line + strspn(line, "0123456789");
    Test *test =
        text > line && *text == ':' && (!text[1] || text[1] == ' ')
            ? g_hash_table_lookup(ctest->run.running, GINT_TO_POINTER(lb_count_parse(line)))
            : NULL;
    if (!test)
        return false;
    text += text[1] ? 2 : 1;
    if (g_regex_match(lb_regex(&own, "^(?:Test command|Working Directory|Environment variable"
                                     "|MemCheck command|Test timeout computed to be)"),
                      text, 0, NULL))
        lb_output_clear(&test->output);
    else
        lb_output_append_line(&test->output, text);
    return true;
}

/* Without -V, only a failure is followed by its output. */
static bool is_in_output(const Ctest *ctest)
{
    return ctest->last && lb_status_failed(ctest->last->status);
}

static LbLineOwner read_output(Ctest *ctest, const char *line)
{
    if (!is_in_output(ctest))
        return LB_LINE_NOT_MINE;
    /* With -V, "test 7" announces the next test. */
    const char *number = lb_text_after(line, "test ");
    /* A verdict that quotes patterns goes on for some lines. */
    if (ctest->in_verdict)
        ctest->in_verdict = !g_str_has_suffix(line, " sec");
    else if (!number || number[strspn(number, "0123456789")])
        lb_output_append_line(&ctest->last->output, line);
    return LB_LINE_WRAPS;
}

static LbLineOwner read_summary(LbReading *reading, Ctest *ctest, char **groups)
{
    if (!ctest->run.running || ctest->run.summarised)
        start_run(reading, ctest);
    flush_last(reading, ctest);
    ctest->run.summarised = true;
    ctest->run.summary_failures = lb_count_parse(groups[1]);
    ctest->run.total = MAX(ctest->run.total, lb_count_parse(groups[2]));
    return LB_LINE_MINE;
}

static LbLineOwner read_header(LbReading *reading, Ctest *ctest, const char *line)
{
    if (is_in_output(ctest)) {
        ctest->nested += ctest->nested < G_MAXINT;
        return read_output(ctest, line);
    }
    start_run(reading, ctest);
    ctest->run.has_header = true;
    return LB_LINE_MINE;
}

static bool read_start(LbReading *reading, Ctest *ctest, const char *line, bool terminated)
{
    static GRegex *start;
    g_auto(GStrv) groups = lb_regex_groups(lb_regex(&start, "^ *Start +(\\d+): (.+)"), line);
    if (groups && terminated)
        find_test(reading, ctest, groups[1], groups[2])->started = true;
    return groups;
}

static LbLineOwner read_line(LbReading *reading, void *state, const char *line, bool terminated)
{
    static GRegex *header, *result, *summary;
    Ctest *ctest = state;
    if (ctest->run.running && read_numbered_output(ctest, line))
        return LB_LINE_WRAPS;
    if (*line == 'T' &&
        g_regex_match(lb_regex(&header, "^Test project (?:/|[A-Za-z]:)"), line, 0, NULL))
        return read_header(reading, ctest, line);
    const char *text = line + strspn(line, " ");
    bool may_be_own = g_ascii_isdigit(*text) || *text == 'T' || *text == 'M';
    g_auto(GStrv) groups =
        may_be_own ? lb_regex_groups(lb_regex(&result, "^(?:(\\d+)/(\\d+) )?(?:Test|MemCheck) +"
                                                       "#(\\d+): (.{1,5000})$"),
                                     text)
                   : NULL;
    if (groups && (!ctest->nested || is_outer_result(ctest, groups)))
        return read_result(reading, ctest, groups, terminated);
    g_auto(GStrv) counts =
        may_be_own ? lb_regex_groups(lb_regex(&summary, "^\\d+% tests passed(?:, (\\d+) tests? "
                                                        "failed)? out of (\\d+)$"),
                                     line)
                   : NULL;
    bool ran_nothing =
        lb_text_after(line, "No tests were found") || lb_text_after(line, "Total Tests: ");
    if (ctest->nested) {
        ctest->nested -= counts || ran_nothing;
        return read_output(ctest, line);
    }
    if (counts)
        return read_summary(reading, ctest, counts);
    if (!ctest->run.running)
        return LB_LINE_NOT_MINE;
    if (ctest->run.summarised)
        return read_listed(reading, ctest, line);
    if (ran_nothing && !ctest->run.total && !ctest->last) {
        drop_run(ctest);
        return LB_LINE_MINE;
    }
    return read_start(reading, ctest, line, terminated) ? LB_LINE_MINE : read_output(ctest, line);
}

static void finish(LbReading *reading, void *state)
{
    Ctest *ctest = state;
    end_run(reading, ctest);
    if (ctest->announced)
        lb_json_set_int(reading->source->facts, "announced", ctest->announced);
    g_clear_pointer(&ctest->failing, g_hash_table_unref);
}

const LbConsoleFormat lb_ctest_log_format = {LB_FORMAT_CTEST_LOG, sizeof(Ctest), read_line, finish};
