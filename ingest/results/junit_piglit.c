#include "ingest/results/junit_piglit.h"

#include "core/cause/cause.h"
#include "core/model/signature.h"
#include "core/model/spellings.h"
#include "ingest/results/piglit_outcome.h"

bool lb_is_piglit_case(const LbJunitCase *test)
{
    return test->status && test->name && lb_text_after(test->class, "piglit.");
}

/* piglit.conf can list failures and crashes that are expected. */
static LbStatus status_of(const LbJunitCase *test)
{
    const LbPiglitOutcome *outcome = lb_piglit_outcome(test->status);
    if (!outcome)
        return LB_UNRESOLVED;
    if (lb_status_failed(outcome->status) && lb_text_after(test->skip_message, "expected "))
        return LB_XFAIL;
    return outcome->status == LB_PASS && test->failed ? LB_XPASS : outcome->status;
}

void lb_piglit_add_subtest(LbJunitCase *test, const LbJunitCase *subtest)
{
    if (!test->class) {
        const char *dot = strrchr(subtest->class, '.');
        test->class =
            g_strndup(subtest->class, MAX((size_t)(dot - subtest->class), strlen("piglit.")));
        test->name = g_strdup(dot + 1);
    } else if (status_of(subtest) >= status_of(test)) {
        return;
    }
    lb_text_set(&test->status, subtest->status);
    lb_text_set(&test->skip_message, subtest->skip_message);
    test->failed = subtest->failed;
    g_clear_pointer(&test->message, g_free);
    if (lb_status_failed(status_of(subtest)))
        test->message = g_strdup_printf("subtest '%s' failed", subtest->name);
}

/* piglit ends a test's standard error with its process id and times. */
static char *remove_stamps(const char *output, char **standard_error)
{
    static GRegex *stamps;
    g_auto(GStrv) parts =
        g_regex_split_full(lb_regex(&stamps, "\\n\\npid: .*\\nstart time: .*\\nend time: .*\\n"),
                           output, -1, 0, 0, 2, NULL);
    *standard_error = g_strdup(parts && parts[0] && parts[1] ? parts[0] : "");
    return parts ? g_strjoinv("\n", parts) : g_strdup(output);
}

void lb_piglit_add_case(LbReading *reading, LbJunitCase *test)
{
    const LbPiglitOutcome *outcome = lb_piglit_outcome(test->status);
    g_autofree char *name = lb_name_of_piglit_case(test->class, test->name);
    g_autofree char *standard_error = NULL;
    LbCase result = lb_junit_case_read(test, reading, NULL);
    g_autofree char *output = remove_stamps(result.output ? result.output : "", &standard_error);
    g_autofree char *reason = g_strdup(test->message);
    if (outcome && outcome->meaning && !reason) {
        g_autofree char *line = lb_cause_line(standard_error, reading->config);
        reason = g_strjoin(": ", outcome->meaning, lb_cause_has_words(line) ? line : NULL, NULL);
    }
    result.group = NULL;
    result.name = name;
    result.status = status_of(test);
    result.reason = reason ? reason : test->skip_message;
    result.output = output;
    lb_reading_add(reading, &result);
}
