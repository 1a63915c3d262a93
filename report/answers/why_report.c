#include "report/answers/why_report.h"

#include "audit/ledger/recent.h"
#include "core/base/date.h"
#include "core/model/run_devices.h"
#include "core/model/signature.h"
#include "report/answers/why_failure.h"
#include "report/table.h"

enum { MOST_LANES = 4, LINES_BEFORE = 20, LINES_AFTER = 10, LONGEST_LINE = 400, MOST_OUTPUTS = 3 };

/* Arrays of the lanes that have one key, in the lanes' order. A NULL key leaves a lane out. */
static GPtrArray *group_lanes(const GPtrArray *lanes, char *(*key_of)(const LbWhyLane *lane))
{
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_key = lb_table_new(NULL);
    LB_EACH (LbWhyLane, lane, lanes) {
        g_autofree char *key = key_of(lane);
        if (!key)
            continue;
        GPtrArray *group = g_hash_table_lookup(by_key, key);
        if (!group) {
            g_ptr_array_add(groups, group = g_ptr_array_new());
            g_hash_table_insert(by_key, g_steal_pointer(&key), group);
        }
        g_ptr_array_add(group, lane);
    }
    return groups;
}

static char *names_of(const GPtrArray *lanes, size_t most)
{
    g_autoptr(LbStrings) names = lb_strings_new();
    LB_EACH (const LbWhyLane, lane, lanes)
        lb_strings_add(names, lane->name);
    return lb_strings_join(names, ", ", most);
}

static char *cause_key(const LbWhyLane *lane)
{
    return lb_error_signature(lane->failure->cause ? lane->failure->cause
                                                   : lb_status_name(lane->failure->status));
}

static char *onset_key(const LbWhyLane *lane)
{
    if (!lane->onset)
        return NULL;
    g_autofree char *change = lb_environment_text(lane->onset->change);
    return g_strjoin("\n", lane->first_bad.name, change, lane->last_good.name, NULL);
}

static void add_title(LbDocument *document, const LbWhyTest *test, const GPtrArray *lanes)
{
    bool all_flaky = true, all_xpass = true;
    LB_EACH (const LbWhyLane, lane, lanes) {
        all_flaky &= lane->flaky;
        all_xpass &= lane->failure->status == LB_XPASS;
    }
    const char *verb = all_xpass ? "passes unexpectedly" : "fails";
    g_autofree char *names = names_of(lanes, MOST_LANES);
    lb_heading(document, LB_PLAIN, "%s %s%s on %s", test->name, verb,
               all_flaky ? " intermittently" : "", names);
}

static void add_causes(LbDocument *document, const GPtrArray *by_cause)
{
    LB_EACH (const GPtrArray, group, by_cause) {
        const LbWhyFailure *failure = ((LbWhyLane *)group->pdata[0])->failure;
        g_autofree char *names = names_of(group, 0);
        if (failure->status == LB_XPASS) {
            lb_paragraph(document, LB_PLAIN, "On %s it is marked XFAIL, and passed.", names);
        } else if (failure->cause) {
            lb_paragraph(document, LB_PLAIN, "The error on %s:", names);
            lb_quoted(document, failure->cause);
        } else {
            lb_paragraph(document, LB_PLAIN, "No error line is known for %s.", names);
        }
    }
}

/* The run's devices, after the one that failed if that is known. */
static char *devices_text(const LbWhyLane *lane)
{
    g_autoptr(LbStrings) labels = lb_strings_new();
    LB_EACH (const LbDevice, device, lane->failure->run->devices) {
        g_autofree char *label = lb_device_label(device);
        lb_strings_add(labels, label);
    }
    g_autofree char *all = lb_strings_join(labels, "; ", 0);
    if (!lane->device)
        return g_steal_pointer(&all);
    return g_strconcat(lane->device, *all ? ", of " : "", all, NULL);
}

static void add_lane_row(LbDocument *document, const LbWhyLane *lane)
{
    g_autofree char *devices = devices_text(lane);
    g_autofree char *drivers = lb_devices_drivers(lane->failure->run->devices);
    g_autofree char *rate = lb_failure_rate_text(&lane->failure->rate);
    lb_cell(document, LB_PLAIN, lane->name);
    lb_cell(document, LB_PLAIN, *devices ? devices : "unknown");
    lb_cell(document, LB_PLAIN, *drivers ? drivers : "unknown");
    lb_cell(document, LB_PLAIN, rate);
}

static void add_latest(LbDocument *document, const LbWhyLane *lane)
{
    const LbRunSummary *run = lane->failure->run;
    g_autofree char *revisions = lb_revisions_text(run->revisions);
    bool has_stopped = lane->failing && !lb_status_failed(lane->status);
    lb_item(document, 0, LB_PLAIN, lane->name, "last %s in build %s of %s%s%s%s",
            lb_status_name(lane->failure->status), run->build, run->branch,
            *revisions ? ", at " : "", revisions,
            has_stopped ? "; the lane has not tested it since" : "");
    lb_job_layout(document, 1, "job", run->run->url);
}

static void add_lanes(LbDocument *document, const GPtrArray *lanes)
{
    lb_heading(document, LB_PLAIN, "Where");
    lb_table_start(document, "lane,device,driver");
    g_autofree char *rate = g_strdup_printf("in %d days", LB_RECENT_DAYS);
    lb_table_add_column(document, rate);
    LB_EACH (const LbWhyLane, lane, lanes)
        add_lane_row(document, lane);
    lb_table_end(document);
    LB_EACH (const LbWhyLane, lane, lanes)
        add_latest(document, lane);
}

/* Its date is added unless its name has it. */
static char *build_text(LbDatedBuild build)
{
    LbPhrase day = lb_date_day(build.date);
    return strstr(build.name, day.text) ? g_strdup(build.name)
                                        : g_strdup_printf("%s (%s)", build.name, day.text);
}

static void add_onset(LbDocument *document, const GPtrArray *group)
{
    const LbWhyLane *first = group->pdata[0];
    g_autofree char *names = names_of(group, 0);
    g_autofree char *bad = build_text(first->first_bad);
    g_autofree char *good = first->last_good.name ? build_text(first->last_good) : NULL;
    g_autofree char *machine = lb_machine_change_text(first->onset->change);
    if (good)
        lb_paragraph(document, LB_PLAIN,
                     "On %s the last good build is %s, and the first bad one %s.%s", names, good,
                     bad,
                     first->flaky ? " The test is flaky, so the fault may well be older." : "");
    else
        lb_paragraph(document, LB_PLAIN,
                     "On %s the first bad build is %s. No stored build shows it passing.", names,
                     bad);
    if (*machine)
        lb_item(document, 0, LB_STRONG, "the machine changed", "%s", machine);
    if (!first->onset->ranges->len)
        lb_item(document, 0, LB_FAINT, "range",
                "unknown; these builds were stored without revisions");
    lb_ranges_layout(document, 0, first->onset);
    LB_EACH (const LbWhyLane, lane, group) {
        g_autofree char *label = g_strconcat("first bad job on ", lane->name, NULL);
        if (!lb_same(lane->onset->job, lane->failure->run->run->url))
            lb_job_layout(document, 0, label, lane->onset->job);
    }
    LB_EACH (const LbWhyLane, lane, group)
        lb_new_error_layout(document, 0, lane);
}

static void add_rerun(LbDocument *document, const LbRerun *rerun)
{
    if (!rerun->command)
        return;
    lb_heading(document, LB_PLAIN, "To reproduce");
    lb_paragraph(document, LB_PLAIN, "In %s, with a build and a device as above:", rerun->folder);
    lb_quoted(document, rerun->command);
}

/* The lines around the cause; those at the end, if it is not among them. */
static char *excerpt_of(const LbWhyFailure *failure)
{
    g_autofree char *output = g_strchomp(g_strdup(failure->output));
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    size_t count = g_strv_length(lines);
    size_t end = MIN(count, failure->cause_line + 1 + LINES_AFTER),
           start = end - MIN(end, LINES_BEFORE + 1 + LINES_AFTER);
    GString *excerpt = g_string_new(start ? "…\n" : "");
    for (size_t i = start; i < end; i++) {
        g_autofree char *line = lb_text_shorten(lines[i], LONGEST_LINE);
        g_string_append_printf(excerpt, "%s\n", line);
    }
    return g_string_free(g_string_append(excerpt, end < count ? "…" : ""), false);
}

static void add_outputs(LbDocument *document, const GPtrArray *by_cause)
{
    size_t shown = 0;
    LB_EACH (const GPtrArray, group, by_cause) {
        const LbWhyLane *lane = group->pdata[0];
        const LbWhyFailure *failure = lane->failure;
        if (!lb_filled(failure->output) || (!document->all && shown == MOST_OUTPUTS))
            continue;
        g_autofree char *excerpt = excerpt_of(failure);
        lb_heading(document, LB_PLAIN, "Output on %s", lane->name);
        lb_quoted(document, document->all ? failure->output : excerpt);
        shown++;
    }
}

void lb_bug_report_layout(LbDocument *document, const LbWhyTest *test)
{
    g_autoptr(GPtrArray) lanes = g_ptr_array_new();
    LB_EACH (LbWhyLane, lane, test->lanes)
        if (lb_lane_has_bug(lane))
            g_ptr_array_add(lanes, lane);
    g_autoptr(GPtrArray) by_cause = group_lanes(lanes, cause_key);
    g_autoptr(GPtrArray) by_onset = group_lanes(lanes, onset_key);
    add_title(document, test, lanes);
    add_causes(document, by_cause);
    add_lanes(document, lanes);
    if (by_onset->len)
        lb_heading(document, LB_PLAIN, "Since when");
    LB_EACH (const GPtrArray, group, by_onset)
        add_onset(document, group);
    add_rerun(document, &test->rerun);
    add_outputs(document, by_cause);
}
