/* What Catch2's console reporter prints. Without -s it names only the cases that have something to
 * say, and counts the rest. */
#include "ingest/io/bounds.h"
#include "ingest/results/catch2.h"
#include "ingest/results/console_format.h"

typedef enum { OUTSIDE, IN_BODY, IN_ASSERTION } Place;

typedef struct {
    char *name;
    LbStatus status;
    GString *reason;
    LbOutput output;
} Case;

typedef struct {
    Place place;
    char *program;
    /* The text above the last rule and below it. A program may draw rules of its own, and only
     * the dots under the location show that the one above was a header. */
    char *above;
    GString *below;
    bool in_sections, keeps_assertion, writes_reason;
    Case test;
    size_t first_claim; /* of this program's run */
    int64_t counts[LB_STATUS_END], total;
    bool hides_failures;
} Catch2;

static void flush_case(LbReading *reading, Catch2 *catch2)
{
    Case *test = &catch2->test;
    g_autofree char *group = lb_catch2_group(catch2->program);
    if (test->status)
        lb_reading_add(reading, &(LbCase){.group = group,
                                          .name = test->name,
                                          .status = test->status,
                                          .seconds = -1,
                                          .reason = test->reason ? test->reason->str : NULL,
                                          .output = lb_output_text(&test->output),
                                          .dropped = test->output.dropped});
    g_free(test->name);
    if (test->reason)
        g_string_free(test->reason, true);
    lb_output_clear(&test->output);
    *test = (Case){0};
}

static void end_run(LbReading *reading, Catch2 *catch2)
{
    flush_case(reading, catch2);
    g_clear_pointer(&catch2->program, g_free);
    catch2->place = OUTSIDE;
    catch2->first_claim = reading->source->claims->len;
}

static void cut_run(LbReading *reading, Catch2 *catch2)
{
    if (catch2->place == OUTSIDE)
        return;
    /* Its later assertions are unknown. */
    if (catch2->test.status == LB_PASS)
        catch2->test.status = LB_NO_RESULT;
    lb_source_doubt(reading->source, "a Catch2 program's log ends before its summary");
    end_run(reading, catch2);
}

static bool is_rule(const char *line, const char *character)
{
    enum { SHORTEST = 40 };
    size_t length = strspn(line, character);
    return length >= SHORTEST && !line[length];
}

/* A long name wraps, under its first ": " if it has one. Sections follow, indented by two. */
static void read_header_line(Catch2 *catch2, const char *line)
{
    GString *name = catch2->below;
    size_t indent = strspn(line, " ");
    catch2->in_sections |= name->len && indent == 2;
    if (catch2->in_sections || name->len > LB_LONGEST_NAME)
        return;
    bool splits_word =
        name->len > 1 && strchr("-/", name->str[name->len - 1]) && name->str[name->len - 2] != ' ';
    g_string_append_printf(name, "%s%s", name->len && !splits_word ? " " : "", line + indent);
}

static void read_rule(Catch2 *catch2)
{
    g_free(catch2->above);
    catch2->above = catch2->below ? g_string_free(catch2->below, false) : NULL;
    catch2->below = g_string_new(NULL);
    catch2->in_sections = false;
}

static void start_case(LbReading *reading, Catch2 *catch2)
{
    g_autofree char *name = g_steal_pointer(&catch2->above);
    if (lb_same(name, catch2->test.name))
        return;
    flush_case(reading, catch2);
    catch2->test.name = g_steal_pointer(&name);
}

static LbLineOwner start_assertion(Catch2 *catch2, const char *line, const char *word)
{
    Case *test = &catch2->test;
    LbStatus status = LB_PASS;
    if (lb_same(word, "FAILED"))
        status = LB_FAIL;
    else if (lb_same(word, "SKIPPED"))
        status = LB_UNSUPPORTED;
    catch2->writes_reason = status != LB_PASS && status != test->status && test->status != LB_FAIL;
    if (catch2->writes_reason)
        test->reason = test->reason ? g_string_truncate(test->reason, 0) : g_string_new(NULL);
    if (catch2->writes_reason || !test->status)
        test->status = status;
    catch2->keeps_assertion = status != LB_PASS || lb_same(word, "warning");
    if (catch2->keeps_assertion)
        lb_output_append_line(&test->output, line);
    catch2->place = IN_ASSERTION;
    return status == LB_FAIL ? LB_LINE_FAILS : LB_LINE_MINE;
}

static void read_assertion_line(LbReading *reading, Catch2 *catch2, const char *line)
{
    GString *reason = catch2->test.reason;
    if (catch2->keeps_assertion)
        lb_output_append_line(&catch2->test.output, line);
    if (lb_same(line, "due to a fatal error condition:"))
        lb_catch2_doubt_crash(reading->source, catch2->test.name);
    if (catch2->writes_reason && *line == ' ' && reason->len < LB_LONGEST_REASON)
        g_string_append_printf(reason, "%s%s", reason->len ? " " : "", line + strspn(line, " "));
    else if (catch2->writes_reason && reason->len && lb_same(line, "with expansion:"))
        g_string_append(reason, " with expansion:");
    if (!*line)
        catch2->place = IN_BODY;
}

/* An expected failure is printed like any other, so only the summary can tell. */
static void settle_failures(LbReading *reading, Catch2 *catch2, const int64_t *counts)
{
    int64_t named = 0;
    for (size_t i = catch2->first_claim; i < reading->source->claims->len; i++) {
        LbClaim *claim = lb_source_claim(reading->source, i);
        if (claim->status == LB_FAIL && !counts[LB_FAIL] && counts[LB_XFAIL])
            claim->status = LB_XFAIL;
        named += claim->status == LB_FAIL;
    }
    catch2->hides_failures |= named < counts[LB_FAIL];
    if (counts[LB_FAIL] && counts[LB_XFAIL])
        lb_source_warn(reading->source, "Catch2's console does not say which failures were "
                                        "expected, so all count as FAIL; its XML does");
    for (LbStatus status = LB_FAIL; status < LB_STATUS_END; status++)
        catch2->counts[status] += counts[status];
    /* Those that were named as FAIL are not unnamed. */
    int64_t misnamed = CLAMP(named - counts[LB_FAIL], 0, counts[LB_XFAIL]);
    catch2->counts[LB_XFAIL] -= misnamed;
    catch2->counts[LB_FAIL] += misnamed;
}

static bool parse_summary(const char *line, int64_t *counts)
{
    static const struct {
        const char *words;
        LbStatus status;
    } columns[] = {{" passed", LB_PASS},
                   {" failed", LB_FAIL},
                   {" skipped", LB_UNSUPPORTED},
                   {" failed as expected", LB_XFAIL}};
    static GRegex *passed, *table;
    g_auto(GStrv) all = lb_regex_groups(
        lb_regex(&passed, "^All tests passed \\(\\d+ assertions? in (\\d+) test cases?\\)$"), line);
    if (all) {
        counts[LB_PASS] = lb_count_parse(all[1]);
        return true;
    }
    if (!g_regex_match(lb_regex(&table, "^test cases: +\\d+ \\| "), line, 0, NULL))
        return false;
    g_auto(GStrv) cells = lb_text_split(line, "|");
    LB_EACH_STRING (cell, cells + 1)
        for (size_t i = 0; i < G_N_ELEMENTS(columns); i++)
            if (lb_same(cell + strspn(cell, "0123456789"), columns[i].words))
                counts[columns[i].status] = lb_count_parse(cell);
    return true;
}

static bool read_summary(LbReading *reading, Catch2 *catch2, const char *line, bool terminated)
{
    int64_t counts[LB_STATUS_END] = {0};
    bool may_count = (lb_text_after(line, "test cases: ") && terminated) ||
                     lb_text_after(line, "All tests passed (");
    if (!lb_same(line, "No tests ran") && !(may_count && parse_summary(line, counts)))
        return false;
    flush_case(reading, catch2);
    settle_failures(reading, catch2, counts);
    for (LbStatus status = LB_FAIL; status < LB_STATUS_END; status++)
        catch2->total += counts[status];
    end_run(reading, catch2);
    return true;
}

static bool read_opening(LbReading *reading, Catch2 *catch2, const char *line)
{
    static GRegex *banner;
    bool seeded = lb_text_after(line, "Randomness seeded to: ");
    g_auto(GStrv) program =
        g_str_has_suffix(line, " host application.")
            ? lb_regex_groups(lb_regex(&banner, "^(.+) is a Catch2? v\\S+ host application"), line)
            : NULL;
    /* Catch2 2 prints its seed after the banner. */
    if ((seeded && catch2->test.name) || (program && catch2->program) ||
        (seeded && catch2->place && !catch2->program))
        cut_run(reading, catch2);
    if (program)
        catch2->program = g_strdup(program[1]);
    if (seeded || program)
        catch2->place = IN_BODY;
    return seeded || program;
}

static LbLineOwner read_body(LbReading *reading, Catch2 *catch2, const char *line)
{
    static GRegex *assertion;
    if (is_rule(line, "-"))
        read_rule(catch2);
    else if (catch2->above && is_rule(line, "."))
        start_case(reading, catch2);
    else if (catch2->below)
        read_header_line(catch2, line);
    g_auto(GStrv) groups =
        catch2->test.name
            ? lb_regex_groups(lb_regex(&assertion, "(?:^|[\\d)]: )(FAILED(?: - but was ok)?|PASSED|"
                                                   "SKIPPED|warning):$"),
                              line)
            : NULL;
    return groups ? start_assertion(catch2, line, groups[1]) : LB_LINE_NOT_MINE;
}

static LbLineOwner read_line(LbReading *reading, void *state, const char *line, bool terminated)
{
    Catch2 *catch2 = state;
    if (read_summary(reading, catch2, line, terminated) || read_opening(reading, catch2, line))
        return LB_LINE_MINE;
    if (catch2->place == OUTSIDE)
        return LB_LINE_NOT_MINE;
    if (catch2->place == IN_BODY)
        return read_body(reading, catch2, line);
    read_assertion_line(reading, catch2, line);
    return LB_LINE_MINE;
}

static void finish(LbReading *reading, void *state)
{
    Catch2 *catch2 = state;
    cut_run(reading, catch2);
    if (catch2->hides_failures)
        lb_console_doubt_names(reading->source, catch2->total,
                               "Catch2 counts failures that its log does not name");
    lb_console_keep_counts(reading->source, catch2->counts);
    g_free(catch2->above);
    if (catch2->below)
        g_string_free(catch2->below, true);
}

const LbConsoleFormat lb_catch2_log_format = {LB_FORMAT_CATCH2_LOG, sizeof(Catch2), read_line,
                                              finish};
