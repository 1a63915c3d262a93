/* JUnit XML: suites, their nesting, and their headers. */
#include "core/model/test_name.h"
#include "ingest/io/bounds.h"
#include "ingest/results/gtest.h"
#include "ingest/results/junit_case.h"
#include "ingest/results/junit_lit.h"
#include "ingest/results/junit_piglit.h"
#include "ingest/results/lit_gtest.h"
#include "ingest/results/namesakes.h"

typedef struct {
    int64_t cases, bad, skipped; /* bad: failed, errored, retried or expected to fail */
} Tally;

typedef struct {
    char *name, *host, *file;
    const char *outermost; /* the name of the first suite under the root */
    bool is_piglit;
    LbLitSuite lit;
    Tally header, before;
    size_t first_claim;
    LbJunitCase own; /* an error or output of the suite itself */
} Suite;

typedef struct {
    Suite suites[LB_DEEPEST_XML];
    int suite_count, depth, case_depth, output_depth;
    LbJunitCase test, *writing;
    Tally seen;
    LbNamesakes *namesakes;
    size_t lit_cases, piglit_cases;
    int64_t cases_without_outcome;
    bool is_gtest;
} Junit;

static int64_t count_attribute(const LbElement *element, const char *name)
{
    g_autofree char *text = lb_element_get(element, name);
    return lb_count_parse(text);
}

static char *own_or_inherited(const LbElement *element, const char *attribute, const char *outer)
{
    g_autofree char *own = lb_element_get(element, attribute);
    return lb_filled(own) ? g_steal_pointer(&own) : g_strdup(outer ? outer : "");
}

static void start_suite(LbReading *reading, Junit *junit, const LbElement *element)
{
    Suite *suite = &junit->suites[junit->suite_count++];
    const Suite *outer = junit->suite_count > 1 ? suite - 1 : suite;
    suite->name = own_or_inherited(element, "name", outer->name);
    suite->host = own_or_inherited(element, "hostname", outer->host);
    suite->file = own_or_inherited(element, "file", outer->file);
    suite->outermost = junit->suite_count > 2 ? outer->outermost : suite->name;
    suite->is_piglit = outer->is_piglit || lb_same(suite->name, "piglit");
    /* Catch2 has never filled its host in. */
    suite->lit = (LbLitSuite){.has_attributes = lb_element_has(element, "hostname") ||
                                                lb_element_has(element, "timestamp"),
                              .is_other = lb_same(suite->host, "tbd")};
    if (suite->is_piglit)
        suite->own.time = lb_element_get(element, "time");
    if (!junit->namesakes)
        junit->namesakes = lb_namesakes_new();
    suite->header =
        (Tally){count_attribute(element, "tests"),
                count_attribute(element, "failures") + count_attribute(element, "errors"),
                count_attribute(element, "skipped")};
    suite->before = junit->seen;
    suite->first_claim = reading->source->claims->len;
    if (junit->depth == 1)
        junit->is_gtest = lb_same(suite->name, "AllTests") && !lb_element_has(element, "failures");
}

static bool is_suite(const char *name)
{
    return lb_same(name, "testsuite") || lb_same(name, "testsuites");
}

static void on_start(LbReading *reading, void *state, const LbElement *element)
{
    Junit *junit = state;
    junit->depth++;
    if (!reading->source->format)
        reading->source->format = LB_FORMAT_JUNIT;
    if (junit->writing)
        return;
    LbJunitCase *owner =
        junit->case_depth ? &junit->test : &junit->suites[MAX(junit->suite_count, 1) - 1].own;
    if (!junit->case_depth && (junit->depth == 1 || is_suite(element->name))) {
        start_suite(reading, junit, element);
    } else if (!junit->case_depth && lb_same(element->name, "testcase")) {
        junit->case_depth = junit->depth;
        junit->cases_without_outcome +=
            !lb_element_has(element, "status") && !lb_element_has(element, "time");
        lb_junit_case_start(&junit->test, element);
    } else if (lb_junit_case_child(owner, element)) {
        junit->writing = owner;
        junit->output_depth = junit->depth;
    }
}

static void on_text(void *state, const char *text, size_t length)
{
    Junit *junit = state;
    if (junit->writing)
        lb_output_append(&junit->writing->output, text, length);
}

static void add_case(LbReading *reading, Junit *junit, LbJunitCase *test)
{
    Suite *suite = &junit->suites[junit->suite_count - 1];
    LbWhere where = {suite->host, suite->outermost, suite->name,
                     lb_filled(test->file) ? test->file : suite->file};
    if (suite->is_piglit && lb_is_piglit_case(test)) {
        /* Its --junit_suffix is how a merged file tells devices apart. */
        where =
            (LbWhere){.host = suite->host, .suite = lb_text_after(strchr(test->name, '.'), ".")};
        junit->piglit_cases++;
        lb_piglit_add_case(reading, test);
    } else {
        LbCase result = lb_junit_case_read(test, reading, suite->name);
        lb_reading_add(reading, &result);
        lb_lit_suite_add(&suite->lit, suite->name, test, reading->source);
    }
    lb_namesakes_add(junit->namesakes, where);
}

static void end_case(LbReading *reading, Junit *junit, LbJunitCase *test)
{
    Suite *suite = &junit->suites[junit->suite_count - 1];
    junit->seen.cases++;
    junit->seen.bad += test->failed || test->errored || test->retried || test->flaky;
    junit->seen.skipped += test->skipped;
    if (suite->is_piglit && lb_is_piglit_case(test) && lb_same(test->class, suite->name))
        lb_piglit_add_subtest(&suite->own, test);
    else
        add_case(reading, junit, test);
    lb_junit_case_clear(test);
}

static void close_suite(LbReading *reading, Junit *junit)
{
    Suite *suite = &junit->suites[--junit->suite_count];
    junit->lit_cases += lb_lit_suite_end(&suite->lit, reading->source);
    lb_junit_case_clear(&suite->own);
    g_free(suite->name);
    g_free(suite->host);
    g_free(suite->file);
    *suite = (Suite){0};
}

/* Headers often count assertions or retries, so only a plain contradiction is worth a word. */
static void check_header(LbReading *reading, const Junit *junit, const Suite *suite)
{
    if (suite->header.bad && junit->seen.bad == suite->before.bad)
        lb_source_doubt(
            reading->source,
            "the header of suite '%s' reports an error or failure that no testcase shows",
            suite->name);
    else if (suite->header.cases && junit->seen.cases == suite->before.cases)
        lb_source_doubt(reading->source,
                        "the header of suite '%s' counts %s, and it has no testcase", suite->name,
                        lb_count(suite->header.cases, "test").text);
    else if (suite->header.skipped && junit->seen.skipped == suite->before.skipped)
        lb_source_doubt(reading->source,
                        "the header of suite '%s' reports a skipped test that no testcase shows",
                        suite->name);
}

static void end_suite(LbReading *reading, Junit *junit)
{
    Suite *suite = &junit->suites[junit->suite_count - 1];
    GArray *claims = reading->source->claims;
    if (suite->own.status) {
        add_case(reading, junit, &suite->own);
    } else if (suite->own.failed || suite->own.errored) {
        suite->own.name = g_strdup(LB_SUITE_ERROR);
        end_case(reading, junit, &suite->own);
    } else if (claims->len == suite->first_claim + 1 && suite->own.output.text) {
        /* Bazel attaches the log of a suite's only case to the suite. */
        lb_reading_add_output(reading, lb_source_claim(reading->source, suite->first_claim),
                              &suite->own.output);
    }
    check_header(reading, junit, suite);
    close_suite(reading, junit);
}

static void on_end(LbReading *reading, void *state, const char *name)
{
    Junit *junit = state;
    if (junit->writing) {
        if (junit->depth == junit->output_depth)
            junit->writing = NULL;
    } else if (junit->depth == junit->case_depth) {
        end_case(reading, junit, &junit->test);
        junit->case_depth = 0;
    } else if (!junit->case_depth && (junit->depth == 1 || is_suite(name))) {
        end_suite(reading, junit);
    }
    junit->depth--;
}

static bool finish(LbReading *reading, void *state, GError **error)
{
    Junit *junit = state;
    lb_junit_case_clear(&junit->test);
    while (junit->suite_count)
        close_suite(reading, junit);
    size_t claims = reading->source->claims->len;
    if (claims && junit->piglit_cases == claims)
        reading->source->format = LB_FORMAT_PIGLIT_JUNIT;
    if (claims && junit->lit_cases == claims) {
        reading->source->format = LB_FORMAT_LIT_XUNIT;
        lb_lit_gtest_settle(reading->source, &reading->signs);
        lb_signs_keep(reading->signs, reading->source->facts);
    }
    if (error && junit->namesakes)
        lb_namesakes_separate(junit->namesakes, reading);
    g_clear_pointer(&junit->namesakes, lb_namesakes_free);
    if (junit->is_gtest && junit->seen.cases && junit->cases_without_outcome == junit->seen.cases)
        return lb_gtest_refuse_listing(error);
    return true;
}

const LbXmlDialect lb_junit_dialect = {"testsuite*", sizeof(Junit), on_start, on_text,
                                       on_end,       finish,        NULL};
