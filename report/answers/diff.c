#include "report/answers/diff.h"

#include "report/answers/causes.h"
#include "report/answers/times.h"
#include "report/answers/uplift.h"

enum { MOST_PER_KIND = 20 };

static const struct {
    const char *title;
    LbTone tone;
} fates[] = {
    [LB_REGRESSED] = {"Regressed", LB_BAD},
    [LB_SILENCED] = {"Silenced, not fixed", LB_BAD},
    [LB_LOST] = {"Stopped running", LB_CAUTION},
    [LB_REMOVED] = {"Removed", LB_CAUTION},
    [LB_FIXED] = {"Fixed", LB_GOOD},
    [LB_GAINED] = {"Started running", LB_GOOD},
    [LB_CHANGED] = {"Changed", LB_PLAIN},
    [LB_ADDED] = {"Added", LB_PLAIN},
    [LB_MOVED] = {"Moved", LB_PLAIN},
};

const char *lb_fate_title(LbFate fate)
{
    return fates[fate].title;
}

LbTone lb_fate_tone(LbFate fate)
{
    return fates[fate].tone;
}

static const char *status_or_absent(LbCell cell)
{
    return lb_cell_listed(cell) ? lb_cell_name(cell) : "absent";
}

const char *lb_change_from_words(const LbChange *change)
{
    return status_or_absent(change->from);
}

char *lb_change_to_words(const LbChange *change)
{
    const char *status = status_or_absent(change->to);
    g_autofree char *devices = lb_reach_devices(change->devices);
    if (change->new_error)
        return g_strconcat(status, ", with a new error", NULL);
    if (*devices)
        return g_strdup_printf("%s (not executed for %s)", status, devices);
    if (change->devices || lb_cell_without_program(change->to))
        return g_strconcat(status, ", without executing its program", NULL);
    return g_strconcat(status, lb_cell_hollow(change->to) ? ", with a printed skip" : "", NULL);
}

static json_t *from_and_to(const char *from, const char *to)
{
    return to ? json_pack("{s:s, s:s}", "from", from, "to", to) : json_null();
}

json_t *lb_environment_json(const LbEnvironmentChange *change)
{
    json_t *ranges = json_array();
    LB_EACH (const LbRange, range, change->ranges)
        json_array_append_new(ranges,
                              json_pack("{s:s, s:s?, s:s?}", "repository", range->repository,
                                        "from", range->from, "to", range->to));
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "revisions", ranges, "device",
                     from_and_to(change->old_device, change->new_device), "driver",
                     from_and_to(change->old_driver, change->new_driver), "features_gained",
                     lb_strings_json(change->gained), "features_lost",
                     lb_strings_json(change->lost));
}

static void add_lane_json(json_t *json, const LbLaneDiff *lane)
{
    json_t *environment = lb_environment_json(lane->environment);
    LB_EACH (const LbChange, change, lane->changes) {
        json_t *item =
            json_pack("{s:s, s:s, s:s, s:s?, s:s?, s:s?, s:b}", "test", change->test, "lane",
                      lane->name, "kind", lb_fate_name(change->fate), "from",
                      lb_cell_name(change->from), "to", lb_cell_name(change->to), "old_name",
                      change->old_name, "hollow", lb_cell_hollow(change->to));
        g_autofree char *devices = lb_reach_devices(change->devices);
        lb_json_set_text(item, "devices", *devices ? devices : NULL);
        lb_json_set_flag(item, "new_error", change->new_error);
        json_object_update(item, environment);
        json_array_append_new(lb_json_list(json, "changes"), item);
    }
    g_autofree char *summary = lb_environment_text(lane->environment);
    lb_json_set_text(environment, "against", lane->against);
    lb_json_set_text(environment, "summary", summary);
    lb_json_set_text(environment, "broken", lane->fault);
    json_object_set_new(lb_json_child(json, "lanes"), lane->name, environment);
}

json_t *lb_flaky_json(const LbFlakyTest *flaky)
{
    return json_pack("{s:s, s:s, s:i, s:i, s:o}", "test", flaky->test, "lane", flaky->lane,
                     "retries", flaky->retries, "flips", flaky->flips, "rate",
                     lb_rate_json(flaky->failures, flaky->runs, flaky->lanes));
}

char *lb_flaky_words(const LbFlakyTest *flaky)
{
    if (flaky->failures)
        return g_strdup(lb_rate_words(flaky->failures, flaky->runs, flaky->lanes).text);
    return g_strdup_printf("%s after a retry and %s in its recent runs",
                           lb_count(flaky->retries, "pass").text,
                           lb_count(flaky->flips, "flip").text);
}

json_t *lb_issue_json(const LbIssue *issue)
{
    return json_pack("{s:s, s:s?, s:I, s:b}", "name", issue->name, "tracker", issue->tracker,
                     "failures", (json_int_t)issue->failures, "stale", issue->stale);
}

static json_t *diff_json(const void *data)
{
    const LbDiff *diff = data;
    json_t *json = json_pack("{s:s, s:s?, s:[], s:{}, s:{}, s:o, s:[]}", "build", diff->build,
                             "against", diff->against, "changes", "lanes", "not_compared", "causes",
                             lb_causes_json(diff->causes), "flaky");
    LB_EACH (const LbLaneDiff, lane, diff->lanes) {
        if (lane->not_compared)
            lb_json_set_text(lb_json_child(json, "not_compared"), lane->name, lane->not_compared);
        else
            add_lane_json(json, lane);
    }
    LB_EACH (const LbFlakyTest, flaky, diff->flaky)
        json_array_append_new(lb_json_list(json, "flaky"), lb_flaky_json(flaky));
    lb_slower_json(json, diff->slower);
    json_object_set_new(json, "uplifts", lb_uplifts_json(diff->uplifts));
    json_t *issues = lb_json_list(json, "issues");
    LB_EACH (const LbIssue, issue, diff->issues)
        json_array_append_new(issues, lb_issue_json(issue));
    return json;
}

static void add_lanes(LbDocument *document, const LbDiff *diff)
{
    LB_EACH (const LbLaneDiff, lane, diff->lanes) {
        if (lane->not_compared)
            continue;
        g_autofree char *summary = lb_environment_text(lane->environment);
        lb_item(document, 0, lane->fault ? LB_BAD : LB_PLAIN, lane->name, "against %s%s%s%s%s",
                lane->against, *summary ? "; " : "", summary, lane->fault ? "; broken: " : "",
                lane->fault ? lane->fault : "");
    }
    LB_EACH (const LbLaneDiff, lane, diff->lanes)
        if (lane->not_compared)
            lb_item(document, 0, LB_CAUTION, lane->name, "not compared: %s", lane->not_compared);
}

static void add_fate(LbDocument *document, const LbDiff *diff, LbFate fate)
{
    g_autoptr(GPtrArray) changes = lb_diff_shared_changes(diff, fate, diff->uplifts->listed);
    g_autoptr(LbStrings) lines = lb_strings_new();
    LB_EACH (const LbSharedChange, shared, changes) {
        const LbChange *change = shared->change;
        g_autofree char *lanes = lb_strings_join(shared->lanes, ", ", 4);
        g_autofree char *to = lb_change_to_words(change);
        lb_strings_printf(lines, "%s: %s → %s on %s%s%s", change->test,
                          lb_change_from_words(change), to, lanes, change->old_name ? "; was " : "",
                          change->old_name ? change->old_name : "");
    }
    if (lines->len)
        lb_heading(document, lb_fate_tone(fate), "%s", lb_fate_title(fate));
    lb_lines(document, 0, LB_PLAIN, lines, MOST_PER_KIND);
}

static void add_flaky(LbDocument *document, const LbDiff *diff)
{
    g_autoptr(LbStrings) lines = lb_strings_new();
    LB_EACH (const LbFlakyTest, flaky, diff->flaky) {
        g_autofree char *words = lb_flaky_words(flaky);
        lb_strings_printf(lines, "%s on %s: %s", flaky->test, flaky->lane, words);
    }
    if (lines->len)
        lb_heading(document, LB_CAUTION, "Flaky");
    lb_lines(document, 0, LB_PLAIN, lines, MOST_PER_KIND);
}

static void add_idle_issues(LbDocument *document, const LbDiff *diff)
{
    g_autoptr(LbStrings) lines = lb_strings_new();
    LB_EACH (const LbIssue, issue, diff->issues)
        if (issue->stale)
            g_ptr_array_add(lines, lb_issue_label(issue));
    if (lines->len)
        lb_heading(document, LB_PLAIN, "Known issues that no longer match a failure");
    lb_lines(document, 0, LB_PLAIN, lines, MOST_PER_KIND);
}

static void diff_layout(LbDocument *document, const void *data)
{
    const LbDiff *diff = data;
    lb_heading(document, LB_PLAIN, "%s against %s: %s", diff->build,
               diff->against ? diff->against : "each lane's previous complete run",
               diff->lanes_compared ? lb_count((int64_t)diff->changes, "change").text
                                    : "nothing to compare");
    add_lanes(document, diff);
    lb_uplifts_layout(document, diff->uplifts);
    for (LbFate fate = 0; fate < LB_UNCHANGED; fate++)
        add_fate(document, diff, fate);
    lb_causes_layout(document, diff->causes);
    add_flaky(document, diff);
    lb_slower_layout(document, diff->slower);
    add_idle_issues(document, diff);
}

static void sheet(LbDocument *document, json_t *answer)
{
    static const char keys[] = "test,lane,kind,from,to,old_name";
    lb_table_start(document, keys);
    LB_EACH_JSON (change, json_object_get(answer, "changes"))
        lb_cells_of(document, change, keys);
    lb_table_end(document);
}

const LbForm lb_diff_form = {
    .json = diff_json, .layout = diff_layout, .sheet = sheet, .free = (GDestroyNotify)lb_diff_free};
