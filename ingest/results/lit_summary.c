#include "ingest/results/lit_summary.h"

/* Each label of lit 11 and later, then the older ones. */
static const struct {
    const char *label;
    LbStatus status;
} labels[] = {
    {"Passed", LB_PASS},
    {"Passed With Retry", LB_FLAKYPASS},
    {"Expectedly Failed", LB_XFAIL},
    {"Unexpectedly Passed", LB_XPASS},
    {"Failed", LB_FAIL},
    {"Timed Out", LB_TIMEOUT},
    {"Unresolved", LB_UNRESOLVED},
    {"Unsupported", LB_UNSUPPORTED},
    {"Skipped", LB_SKIPPED},
    {"Excluded", LB_EXCLUDED},
    {"Expected Passes", LB_PASS},
    {"Passes With Retry", LB_FLAKYPASS},
    {"Expected Failures", LB_XFAIL},
    {"Expected Failing", LB_XFAIL},
    {"Unexpected Passes", LB_XPASS},
    {"Unexpected Passing", LB_XPASS},
    {"Unexpected Failures", LB_FAIL},
    {"Failing", LB_FAIL},
    {"Individual Timeouts", LB_TIMEOUT},
};

static LbStatus status_of(const char *label)
{
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        if (lb_same(label, labels[i].label))
            return labels[i].status;
    return LB_NO_RESULT;
}

static char **list_title(const char *line)
{
    static GRegex *title;
    return g_str_has_suffix(line, "):")
               ? lb_regex_groups(lb_regex(&title, "^([A-Z][\\w ]*) Tests \\(\\d+\\):$"), line)
               : NULL;
}

bool lb_lit_summary_opens(const char *line)
{
    g_auto(GStrv) title = list_title(line);
    return title || lb_text_after(line, "Testing Time: ") ||
           lb_text_after(line, "Total Discovered Tests: ");
}

static bool read_count_row(LbLitSummary *summary, const char *line)
{
    static GRegex *row;
    g_auto(GStrv) groups = lb_regex_groups(
        lb_regex(&row, "^ +([A-Z][\\w ]*?)(?: Tests)? *: +(\\d+)( \\([\\d.]+%\\))?$"), line);
    if (!groups)
        return false;
    LbStatus status = status_of(groups[1]);
    /* A suite's own label is believed only where nothing else could stand. */
    if (!status && !*groups[3] && !summary->counted)
        return false;
    summary->counts[status ? status : LB_UNRESOLVED] += lb_count_parse(groups[2]);
    summary->counted = true;
    return true;
}

bool lb_lit_summary_read(LbLitSummary *summary, const char *line, bool terminated)
{
    if (summary->open_list && *line == ' ' && strstr(line, " :: ")) {
        if (!summary->listed)
            summary->listed = json_object();
        /* A name that the end of the file cut would be a test that does not exist. */
        if (terminated)
            lb_json_set_int(summary->listed, line + strspn(line, " "), summary->open_list);
        return true;
    }
    if (!*line)
        return false;
    summary->open_list = LB_NO_RESULT;
    if (!lb_lit_summary_opens(line))
        return summary->counting && read_count_row(summary, line);
    g_auto(GStrv) title = list_title(line);
    const char *discovered = lb_text_after(line, "Total Discovered Tests: ");
    if (title)
        summary->open_list = status_of(title[1]) ? status_of(title[1]) : LB_UNRESOLVED;
    if (discovered)
        summary->discovered = lb_count_parse(discovered);
    summary->timed |= !title && !discovered;
    summary->counting |= !title;
    summary->started = true;
    return true;
}

bool lb_lit_summary_is_terse(const LbLitSummary *summary)
{
    for (LbStatus status = LB_FAIL; status < LB_STATUS_END; status++)
        if (summary->counts[status] && !lb_status_failed(status))
            return false;
    return summary->discovered && !summary->timed;
}

int64_t lb_lit_summary_selected(const LbLitSummary *summary)
{
    int64_t total = 0;
    for (LbStatus status = LB_FAIL; status < LB_EXCLUDED; status++)
        total += summary->counts[status];
    return total;
}

void lb_lit_summary_clear(LbLitSummary *summary)
{
    json_decref(summary->listed);
    *summary = (LbLitSummary){0};
}
