#include "audit/answers/issues.h"

#include "audit/fleet/selection.h"

static void free_issue(void *data)
{
    LbIssue *issue = data;
    g_free(issue->name);
    g_free(issue->tracker);
    g_strfreev(issue->tests);
    g_strfreev(issue->lanes);
    g_clear_pointer(&issue->pattern, g_regex_unref);
    g_free(issue);
}

GPtrArray *lb_issues_new(const LbConfig *config)
{
    GPtrArray *issues = g_ptr_array_new_with_free_func(free_issue);
    g_autoptr(GPtrArray) sections = lb_config_sections(config, "issue");
    LB_EACH (const LbSection, section, sections) {
        const char *pattern = lb_setting_text(section, "pattern");
        LbIssue issue = {.name = g_strdup(section->name),
                         .tracker = g_strdup(lb_setting_text(section, "tracker")),
                         .tests = lb_setting_list(section, "tests"),
                         .lanes = lb_setting_lanes(config, section)};
        if (lb_filled(pattern))
            issue.pattern = g_regex_new(pattern, LB_REGEX_FLAGS | G_REGEX_MULTILINE, 0, NULL);
        g_ptr_array_add(issues, g_memdup2(&issue, sizeof issue));
    }
    return issues;
}

static bool finds(const GRegex *pattern, const char *text)
{
    return text && g_regex_match(pattern, text, 0, NULL);
}

static bool covers(const LbIssue *issue, const LbHistory *history, const LbLane *lane,
                   uint32_t test)
{
    return (!*issue->tests || lb_history_matches(history, lb_history_name(history, test),
                                                 lane->name, issue->tests)) &&
           (!*issue->lanes || lb_lane_matches(lane->name, issue->lanes));
}

static GPtrArray *candidates_for(const GPtrArray *issues, const LbHistory *history,
                                 const LbLane *lane, uint32_t test)
{
    return lb_candidates_for_test(history, "issue", issues, lb_history_name(history, test),
                                  lane->name);
}

LbIssue *lb_issue_for(const GPtrArray *issues, const LbWindow *window, const LbColumn *column,
                      uint32_t test)
{
    const LbHistory *history = window->history;
    g_autofree char *output = NULL;
    g_autoptr(GPtrArray) candidates = candidates_for(issues, history, column->lane, test);
    LB_EACH (LbIssue, issue, candidates) {
        if (!covers(issue, history, column->lane, test))
            continue;
        if (!issue->pattern || finds(issue->pattern, lb_column_reason(window, column, test)))
            return issue;
        output = output ? output : lb_store_blob(history->store, column->details[test].log);
        if (finds(issue->pattern, output))
            return issue;
    }
    return NULL;
}

static void spare_unseen(const GPtrArray *issues, const LbWindow *window, const LbLedger *ledger,
                         const bool *in_window)
{
    const LbColumn *column = lb_window_column(window, ledger->lane->name);
    for (uint32_t test = 1; test < window->history->test_count; test++) {
        const LbRecord *record = lb_ledger_record(ledger, test);
        if (!lb_record_is_failing(record) || record->lost ||
            (column && in_window[test] && lb_cell_failed(column->cells[test])))
            continue;
        g_autoptr(GPtrArray) candidates =
            candidates_for(issues, window->history, ledger->lane, test);
        LB_EACH (LbIssue, issue, candidates)
            issue->stale = issue->stale && !covers(issue, window->history, ledger->lane, test);
    }
}

void lb_issues_find_stale(const GPtrArray *issues, const LbWindow *window, LbLedgers *ledgers)
{
    const LbHistory *history = window->history;
    g_autofree bool *in_window = g_new0(bool, history->test_count);
    LB_EACH_TEST (test, window->tests)
        in_window[test] = true;
    LB_EACH (LbIssue, issue, issues)
        issue->stale = !issue->failures;
    LB_EACH (const LbLane, lane, issues->len ? history->lanes : NULL)
        if (!lb_lane_has_ended(lane))
            spare_unseen(issues, window, lb_ledger_of(ledgers, lane), in_window);
}

char *lb_issue_label(const LbIssue *issue)
{
    return lb_filled(issue->tracker) ? g_strdup_printf("%s (%s)", issue->name, issue->tracker)
                                     : g_strdup(issue->name);
}
