#include "ingest/results/junit_case.h"

#include "core/model/test_name.h"
#include "ingest/results/ctest.h"
#include "ingest/results/gtest.h"

enum { MOST_MESSAGES = 100 };

static bool says_any(const LbElement *element, const char *const *words)
{
    LB_EACH_STRING (word, words)
        if (lb_element_says(element, "status", word) || lb_element_says(element, "result", word))
            return true;
    return false;
}

void lb_junit_case_start(LbJunitCase *test, const LbElement *element)
{
    static const char *const skips[] = {"notrun",  "disabled", "skipped", "skip", "suppressed",
                                        "ignored", "pending",  "not run", NULL};
    static const char *const failures[] = {"fail", "failed", "failure", NULL};
    static const char *const passes[] = {"run",        "pass",      "passed", "ok", "success",
                                         "successful", "completed", "flaky",  "",   NULL};
    test->class = lb_element_get(element, "classname");
    test->name = lb_element_get(element, "name");
    test->time = lb_element_get(element, "time");
    test->file = lb_element_get(element, "file");
    test->status = lb_element_get(element, "status");
    test->flaky =
        lb_element_says(element, "flaky", "true") || lb_element_says(element, "status", "flaky");
    if (!lb_element_has(element, "status") && !lb_element_has(element, "result"))
        return;
    test->has_status = true;
    test->not_run =
        lb_element_says(element, "status", "notrun") && !lb_element_has(element, "result");
    test->skipped = says_any(element, skips);
    test->disabled = says_any(element, (const char *const[]){"disabled", "suppressed", NULL});
    test->failed = says_any(element, failures);
    test->unknown = !test->skipped && !test->failed && !says_any(element, passes);
    g_autofree char *timestamp = lb_element_get(element, "timestamp");
    test->never_started =
        lb_element_says(element, "result", "completed") && lb_gtest_never_started(timestamp);
}

static void add_message(LbJunitCase *test, char **kept, const char *message)
{
    if (!lb_filled(message))
        return;
    if (!*kept)
        *kept = g_strdup(message);
    if (kept != &test->message)
        return;
    lb_output_append_line(&test->output, message);
    if (!test->messages)
        test->messages = lb_strings_new();
    if (test->messages->len < MOST_MESSAGES)
        lb_strings_add(test->messages, message);
}

bool lb_junit_case_child(LbJunitCase *test, const LbElement *element)
{
    const char *name = element->name;
    bool failure = lb_same(name, "failure"), error = lb_same(name, "error"),
         skipped = lb_same(name, "skipped");
    bool flaky = g_str_has_prefix(name, "flaky"), rerun = g_str_has_prefix(name, "rerun");
    if (!failure && !error && !skipped && !flaky && !rerun && !g_str_has_prefix(name, "system-"))
        return false;
    if (test->output.text && test->output.text->len)
        lb_output_append(&test->output, "\n", 1);
    g_autofree char *message = lb_element_get(element, "message");
    add_message(test, skipped ? &test->skip_message : &test->message, message);
    test->failed |= failure;
    test->errored |= error;
    test->skipped |= skipped;
    test->retried |= flaky || rerun;
    test->expected_failure |=
        skipped && (lb_element_says(element, "type", "pytest.xfail") ||
                    lb_element_says(element, "type", "XFAIL") ||
                    (message && (strstr(message, "!mayfail") || strstr(message, "!shouldfail"))));
    return true;
}

/* CTest repeats a test's name as its class, and always gives a reason. */
static bool ctest_could_not_start(const LbJunitCase *test)
{
    return test->not_run && test->skip_message && test->class && test->name &&
           g_str_has_suffix(test->class, test->name) && !lb_ctest_is_skip(test->skip_message);
}

static LbStatus general_status(const LbJunitCase *test)
{
    if (test->flaky && !test->skipped)
        return LB_FLAKYPASS;
    if (test->errored)
        return LB_UNRESOLVED;
    /* Catch2 writes the failure that it expected; pytest writes only one that it did not. */
    if (test->expected_failure &&
        (!test->failed || (test->skip_message && strchr(test->skip_message, '!'))))
        return LB_XFAIL;
    if (test->failed)
        return LB_FAIL;
    if (test->skipped)
        return ctest_could_not_start(test) ? LB_UNRESOLVED : LB_UNSUPPORTED;
    if (test->unknown)
        return LB_UNRESOLVED;
    if (test->never_started)
        return LB_UNSUPPORTED;
    return test->retried ? LB_FLAKYPASS : LB_PASS;
}

LbCase lb_junit_case_read(LbJunitCase *test, LbReading *reading, const char *suite)
{
    if (test->errored && lb_same(test->message, "collection failure")) {
        g_autofree char *module = test->name;
        test->name = g_strconcat(module ? module : "", " " LB_SUITE_ERROR, NULL);
    }
    LbCase result = {
        .group = lb_filled(test->class) ? test->class : suite,
        .name = test->name,
        .status = general_status(test),
        .seconds = lb_seconds_parse(test->time),
        .reason = test->failed || test->errored ? test->message : test->skip_message,
        .output = lb_output_text(&test->output),
        .dropped = test->output.dropped,
        .disabled = test->disabled,
        .repeats = test->messages,
    };
    if (result.status == LB_UNSUPPORTED && test->never_started)
        result.reason = lb_gtest_warn_never_started(reading);
    return result;
}

void lb_junit_case_clear(LbJunitCase *test)
{
    g_free(test->class);
    g_free(test->name);
    g_free(test->time);
    g_free(test->file);
    g_free(test->status);
    g_free(test->message);
    g_free(test->skip_message);
    g_clear_pointer(&test->messages, g_ptr_array_unref);
    lb_output_clear(&test->output);
    *test = (LbJunitCase){0};
}
