/* Catch2's own XML, of versions 2 and 3. A test case is a test; its sections are not. */
#include "ingest/results/catch2.h"
#include "ingest/results/xml_dialect.h"

typedef struct {
    char *name, *failure, *skip;
    LbOutput output;
    bool should_fail, may_fail, in_failed_expression;
    LbStatus status;
    double seconds;
    char *expression;
} Case;

typedef struct {
    char *group;
    Case test;
    LbOutput text; /* of the innermost element */
} Catch2;

static void clear_case(Case *test)
{
    g_free(test->name);
    g_free(test->failure);
    g_free(test->skip);
    g_free(test->expression);
    lb_output_clear(&test->output);
    *test = (Case){0};
}

static void start_case(Case *test, const LbElement *element)
{
    g_autofree char *tags = lb_element_get(element, "tags");
    clear_case(test);
    test->name = lb_element_get(element, "name");
    test->name = test->name ? test->name : g_strdup("");
    test->should_fail = tags && strcasestr(tags, "[!shouldfail]");
    test->may_fail = test->should_fail || (tags && strcasestr(tags, "[!mayfail]"));
    test->status = LB_UNRESOLVED;
    test->seconds = -1;
}

static LbStatus status_of(const Case *test, const LbElement *result)
{
    if (!lb_element_says(result, "success", "true"))
        return test->should_fail && !test->failure ? LB_XPASS : LB_FAIL;
    if (test->may_fail && test->failure)
        return LB_XFAIL;
    bool skipped = lb_element_has(result, "skips") && !lb_element_says(result, "skips", "0");
    return skipped ? LB_UNSUPPORTED : LB_PASS;
}

static void on_start(LbReading *reading, void *state, const LbElement *element)
{
    Catch2 *catch2 = state;
    Case *test = &catch2->test;
    lb_output_clear(&catch2->text);
    if (lb_same(element->name, "Catch") || lb_same(element->name, "Catch2TestRun")) {
        g_autofree char *program = lb_element_get(element, "name");
        reading->source->format = LB_FORMAT_CATCH2_XML;
        g_free(catch2->group);
        catch2->group = lb_catch2_group(program);
    } else if (lb_same(element->name, "TestCase") && reading->source->format) {
        start_case(test, element);
    } else if (lb_same(element->name, "Expression")) {
        test->in_failed_expression = lb_element_says(element, "success", "false");
    } else if (lb_same(element->name, "OverallResult")) {
        g_autofree char *seconds = lb_element_get(element, "durationInSeconds");
        test->seconds = lb_seconds_parse(seconds);
        test->status = status_of(test, element);
    }
}

static void on_text(void *state, const char *text, size_t length)
{
    Catch2 *catch2 = state;
    if (catch2->test.name)
        lb_output_append(&catch2->text, text, length);
}

static void add_case(LbReading *reading, Catch2 *catch2)
{
    Case *test = &catch2->test;
    const char *reason = test->status == LB_UNSUPPORTED ? test->skip : test->failure;
    if (test->status == LB_XPASS)
        reason = "it is tagged [!shouldfail], and passed";
    lb_reading_add(reading, &(LbCase){.group = catch2->group,
                                      .name = test->name,
                                      .status = test->status,
                                      .seconds = test->seconds,
                                      .reason = reason,
                                      .output = lb_output_text(&test->output),
                                      .dropped = test->output.dropped});
    clear_case(test);
}

/* The first is the reason. */
static void add_message(Case *test, char **first, const char *text)
{
    if (first && !*first)
        *first = g_strdup(text);
    if (*text)
        lb_output_append_line(&test->output, text);
}

static void end_expression(Case *test)
{
    if (test->in_failed_expression && test->expression)
        add_message(test, &test->failure, test->expression);
    g_clear_pointer(&test->expression, g_free);
}

static void on_end(LbReading *reading, void *state, const char *name)
{
    Catch2 *catch2 = state;
    Case *test = &catch2->test;
    if (!test->name)
        return;
    const char *text = catch2->text.text ? g_strstrip(catch2->text.text->str) : "";
    if (lb_same(name, "TestCase")) {
        add_case(reading, catch2);
    } else if (lb_same(name, "Original")) {
        g_free(test->expression);
        test->expression = g_strconcat("failed: ", text, NULL);
    } else if (lb_same(name, "Expanded") && test->expression &&
               !g_str_has_suffix(test->expression, text)) {
        g_autofree char *original = test->expression;
        test->expression = g_strdup_printf("%.4000s with expansion: %s", original, text);
    } else if (lb_same(name, "Expression")) {
        end_expression(test);
    } else if (lb_same(name, "FatalErrorCondition")) {
        g_clear_pointer(&test->failure, g_free);
        add_message(test, &test->failure, text);
        lb_catch2_doubt_crash(reading->source, test->name);
    } else if (lb_same(name, "Exception") || lb_same(name, "Failure")) {
        add_message(test, &test->failure, text);
    } else if (lb_same(name, "Skip")) {
        add_message(test, &test->skip, text);
    } else if (!lb_same(name, "Expanded")) {
        add_message(test, NULL, text);
    }
    lb_output_clear(&catch2->text);
}

/* Catch2 writes each case as it runs, so a killed program leaves the cases that it reached. */
static void on_cut(LbReading *reading, void *state)
{
    Catch2 *catch2 = state;
    Case *test = &catch2->test;
    if (!test->name) {
        lb_source_doubt(reading->source, "Catch2's XML is cut off after %s",
                        lb_count(reading->source->claims->len, "test").text);
        return;
    }
    lb_catch2_doubt_crash(reading->source, test->name);
    if (test->status == LB_UNRESOLVED) {
        test->status = LB_FAIL;
        add_message(test, &test->failure, "the program ended in this test");
    }
    add_case(reading, catch2);
}

static bool finish(G_GNUC_UNUSED LbReading *reading, void *state, G_GNUC_UNUSED GError **error)
{
    Catch2 *catch2 = state;
    clear_case(&catch2->test);
    lb_output_clear(&catch2->text);
    g_free(catch2->group);
    return true;
}

const LbXmlDialect lb_catch2_dialect = {"Catch*", sizeof(Catch2), on_start, on_text,
                                        on_end,   finish,         on_cut};
