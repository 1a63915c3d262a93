#include "audit/answers/issues.h"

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

LbIssue *lb_issue_for(const GPtrArray *issues, const LbWindow *window, const LbColumn *column,
                      uint32_t test)
{
    const LbHistory *history = window->history;
    g_autofree char *output = NULL;
    LB_EACH (LbIssue, issue, issues) {
        if ((*issue->tests && !lb_history_matches(history, lb_history_name(history, test),
                                                  column->lane->name, issue->tests)) ||
            (*issue->lanes && !lb_lane_matches(column->lane->name, issue->lanes)))
            continue;
        if (!issue->pattern || finds(issue->pattern, lb_column_reason(window, column, test)))
            return issue;
        output = output ? output : lb_store_blob(history->store, column->rows[test].log);
        if (finds(issue->pattern, output))
            return issue;
    }
    return NULL;
}

char *lb_issue_label(const LbIssue *issue)
{
    return lb_filled(issue->tracker) ? g_strdup_printf("%s (%s)", issue->name, issue->tracker)
                                     : g_strdup(issue->name);
}
