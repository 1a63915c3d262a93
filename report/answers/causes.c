#include "report/answers/causes.h"

enum { MOST_CAUSES = 10, MOST_FAILURES = 3 };

json_t *lb_rate_json(int failures, int runs, int lanes)
{
    return failures
               ? json_pack("{s:i, s:i, s:i}", "failures", failures, "runs", runs, "lanes", lanes)
               : json_null();
}

json_t *lb_failure_json(const LbFailure *failure)
{
    return json_pack(
        "{s:s, s:s, s:s, s:o, s:s?, s:s?, s:s?, s:s?, s:s?, s:o, s:o, s:s?}", "test", failure->test,
        "lane", failure->lane, "status", lb_status_name(failure->status), "new",
        lb_truth_json(failure->is_new), "last_good", failure->last_good, "first_bad",
        failure->first_bad, "old_error", failure->old_error, "follows", failure->follows, "issue",
        failure->issue ? failure->issue->name : NULL, "flaky",
        lb_rate_json(failure->flaky_failures, failure->flaky_runs, failure->flaky_lanes), "owners",
        lb_strings_json(failure->owners), "device", failure->device);
}

char *lb_failure_remarks(const LbFailure *failure)
{
    g_autoptr(LbStrings) remarks = lb_strings_new();
    g_autofree char *issue = failure->issue ? lb_issue_label(failure->issue) : NULL;
    if (failure->device)
        lb_strings_printf(remarks, "on the device %s", failure->device);
    if (failure->old_error)
        lb_strings_printf(remarks, "a new error; it was \"%s\"", failure->old_error);
    if (failure->follows)
        lb_strings_printf(remarks, "after the hang of %s", failure->follows);
    if (failure->flaky_failures)
        lb_strings_printf(
            remarks, "flaky: %s",
            lb_rate_words(failure->flaky_failures, failure->flaky_runs, failure->flaky_lanes).text);
    if (issue)
        lb_strings_printf(remarks, "known issue %s", issue);
    g_autofree char *owners = lb_strings_join(failure->owners, ", ", 3);
    if (*owners)
        lb_strings_printf(remarks, "owned by %s", owners);
    return lb_strings_join(remarks, "; ", 0);
}

const char *lb_cause_label(const LbCause *cause)
{
    bool is_dated = false, all_flaky = true, all_explained = true;
    LB_EACH (const LbFailure, failure, cause->failures) {
        is_dated |= failure->is_new == LB_FALSE;
        all_flaky &= failure->flaky_failures > 0;
        all_explained &= failure->issue != NULL;
    }
    if (cause->follows)
        return "following a hang";
    if (all_explained)
        return "known issue";
    if (all_flaky)
        return "flaky";
    if (cause->is_new)
        return "new";
    return is_dated ? "known" : "failing";
}

json_t *lb_causes_json(const GPtrArray *causes)
{
    json_t *list = json_array();
    LB_EACH (const LbCause, cause, causes) {
        json_t *failures = json_array();
        LB_EACH (const LbFailure, failure, cause->failures)
            json_array_append_new(failures, lb_failure_json(failure));
        json_array_append_new(list, json_pack("{s:s, s:s, s:b, s:s, s:b, s:o, s:o, s:o}",
                                              "signature", cause->signature, "example",
                                              cause->example, "known", cause->has_words, "scope",
                                              cause->scope, "new", cause->is_new, "tests",
                                              lb_strings_json(cause->tests), "lanes",
                                              lb_strings_json(cause->lanes), "failures", failures));
    }
    return list;
}

static void add_cause(LbDocument *document, const LbCause *cause)
{
    lb_item(document, 0, cause->is_new ? LB_BAD : LB_CAUTION, lb_cause_label(cause), "%s (%s, %s)",
            cause->example, lb_count(cause->tests->len, "test").text, cause->scope);
    g_autoptr(LbStrings) lines = lb_strings_new();
    LB_EACH (const LbFailure, failure, cause->failures) {
        g_autofree char *remarks = lb_failure_remarks(failure);
        lb_strings_printf(lines, "%s on %s; last good %s, first bad %s%s%s", failure->test,
                          failure->lane, failure->last_good ? failure->last_good : "unknown",
                          failure->first_bad ? failure->first_bad : "unknown", *remarks ? "; " : "",
                          remarks);
    }
    lb_lines(document, 1, LB_FAINT, lines, MOST_FAILURES);
}

void lb_causes_layout(LbDocument *document, const GPtrArray *causes)
{
    size_t shown = lb_document_shown(document, causes->len, MOST_CAUSES);
    if (shown)
        lb_heading(document, LB_PLAIN, "Failures, by cause");
    for (size_t i = 0; i < shown; i++)
        add_cause(document, causes->pdata[i]);
    lb_more_item(document, 0, causes->len - shown);
}
