#include "report/answers/diff.h"

#include "report/answers/causes.h"
#include "report/answers/change.h"
#include "report/answers/times.h"
#include "report/answers/uplift.h"

enum { MOST_PER_KIND = 20 };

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
    lb_headed_lines(document, lb_fate_tone(fate), lines, MOST_PER_KIND, "%s", lb_fate_title(fate));
}

static void add_flaky(LbDocument *document, const LbDiff *diff)
{
    g_autoptr(LbStrings) lines = lb_strings_new();
    LB_EACH (const LbFlakyTest, flaky, diff->flaky) {
        g_autofree char *words = lb_flaky_words(flaky);
        lb_strings_printf(lines, "%s on %s: %s", flaky->test, flaky->lane, words);
    }
    lb_headed_lines(document, LB_CAUTION, lines, MOST_PER_KIND, "Flaky");
}

static void add_stale_issues(LbDocument *document, const LbDiff *diff)
{
    g_autoptr(LbStrings) lines = lb_strings_new();
    LB_EACH (const LbIssue, issue, diff->issues)
        if (issue->stale)
            g_ptr_array_add(lines, lb_issue_label(issue));
    lb_headed_lines(document, LB_PLAIN, lines, MOST_PER_KIND,
                    "Known issues that no longer match a failure");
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
    add_stale_issues(document, diff);
}

static void sheet(LbDocument *document, json_t *answer)
{
    lb_table_of(document, json_object_get(answer, "changes"), "test,lane,kind,from,to,old_name");
}

const LbForm lb_diff_form = {
    .json = diff_json, .layout = diff_layout, .sheet = sheet, .free = (GDestroyNotify)lb_diff_free};
