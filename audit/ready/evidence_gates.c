#include "audit/ready/ready.h"

#include "audit/fleet/environment.h"
#include "audit/ledger/ledger.h"
#include "core/base/date.h"

/* A gate that passes when `problems` is empty, and otherwise leaves the verdict open. */
static void add_open_gate(LbReadiness *readiness, const char *name, const char *title,
                          json_t *problems, const char *advice)
{
    json_t *gate =
        lb_gate(readiness, name, title, json_array_size(problems) ? LB_UNKNOWN : LB_TRUE);
    lb_json_set_int(gate, "limit", 0);
    lb_json_set_int(gate, "value", (int64_t)json_array_size(problems));
    lb_json_set_text(gate, "advice", json_array_size(problems) ? advice : NULL);
    json_object_set_new(gate, "details", problems);
}

static bool has_open_problem(const LbReadiness *readiness, LbLane *lane)
{
    const LbLedger *ledger = lb_ledger_of(readiness->ledgers, lane);
    for (uint32_t test = 1; test < ledger->history->test_count; test++) {
        const LbRecord *record = lb_ledger_record(ledger, test);
        int tally = LB_TALLY_FAILURES;
        if (record->lost)
            tally = lb_record_is_failing(record) ? LB_TALLY_SILENCED : LB_TALLY_LOST;
        bool counts = lb_record_is_failing(record) ||
                      (record->lost &&
                       lb_ledger_build(ledger, record->lost)->date >= lb_losses_since(readiness));
        if (counts && !lb_tally_waiver(readiness, tally, lane->name, test))
            return true;
    }
    return false;
}

static const char *why_expected(const LbReadiness *readiness, LbLane *lane)
{
    if (lb_setting_flag(lane->section, "required"))
        return "the config requires it";
    if (lane->due)
        return lane->rhythm;
    if (readiness->against &&
        lb_build_run(readiness->against, readiness->window->history->config, lane->name))
        return "it ran in the build compared against";
    const LbEntry *latest = lb_lane_latest(lane);
    if (latest && latest->trust.fault)
        return "its last run was broken";
    return has_open_problem(readiness, lane) ? "its last run left failures or losses open" : NULL;
}

/* Retiring a lane needs no reason and never expires, so it must not pass for a waiver. */
static const char *why_still_counted(const LbReadiness *readiness, LbLane *retired)
{
    const LbEntry *latest = lb_lane_latest(retired);
    return latest && latest->run->build->date >= lb_losses_since(readiness) &&
                   has_open_problem(readiness, retired)
               ? "it was retired with failures or losses open, which need a waiver"
               : NULL;
}

static void add_lane_gates(LbReadiness *readiness)
{
    const LbHistory *history = readiness->window->history;
    json_t *missing = json_array(), *incomplete = json_array();
    LB_EACH (LbLane, lane, history->lanes) {
        const LbColumn *column = lb_window_column(readiness->window, lane->name);
        const char *expected = lane->retired ? why_still_counted(readiness, lane)
                               : column      ? NULL
                                             : why_expected(readiness, lane);
        if (expected &&
            !lb_waivers_cover(readiness->waivers, "lane-missing", lane->name, NULL, lane->name))
            lb_json_add_printf(missing, "%s %s; %s", lane->name,
                               column ? "no longer counts" : "has no run in this build", expected);
        const char *flaw = !column || lane->retired     ? NULL
                           : column->entry->trust.fault ? column->entry->trust.fault
                           : column->run->partial       ? "it ran only a part of the tests"
                           : column->run->unnamed_tests ? "its log counts tests without naming them"
                                                        : NULL;
        if (flaw &&
            !lb_waivers_cover(readiness->waivers, "lane-broken", lane->name, NULL, lane->name))
            lb_json_add_printf(incomplete, "%s: %s", lane->name, flaw);
    }
    /* A build of another branch can have lanes that this one has never seen. */
    LB_EACH (const LbRun, run, readiness->against ? readiness->against->runs : NULL) {
        const char *lane = lb_config_lane_name(history->config, run->lane);
        if (!lb_history_lane(history, lane) &&
            lb_setting_number(lb_config_section(history->config, "lane", lane), "retired") < 0 &&
            !lb_waivers_cover(readiness->waivers, "lane-missing", lane, NULL, lane))
            lb_json_add_printf(
                missing, "%s has no run in this build; it ran in the build compared against", lane);
    }
    int64_t executed = 0;
    LB_EACH (const LbColumn, column, readiness->window->columns)
        executed += column->lane->retired ? 0 : column->run->executed;
    if (!executed && !json_array_size(missing) && !json_array_size(incomplete))
        lb_json_add_text(incomplete, "no lane executed any test");
    add_open_gate(readiness, "missing-lanes", "Missing lanes", missing,
                  "Run them on this build, or retire them in the config.");
    add_open_gate(readiness, "incomplete-lanes", "Incomplete lanes", incomplete,
                  "Run them again in full, and ingest with --replace.");
}

static void add_expectation_gate(LbReadiness *readiness)
{
    const LbHistory *history = readiness->window->history;
    bool knows = false;
    json_t *problems = json_array();
    LB_EACH (const LbColumn, column, readiness->against ? readiness->window->columns : NULL) {
        bool comparable = lb_events_of_lane(readiness->events, column->lane)->baseline;
        knows |= comparable;
        if (!comparable && lb_build_run(readiness->against, history->config, column->lane->name))
            lb_json_add_printf(problems, "%s has no complete run in %s to compare with",
                               column->lane->name, readiness->against->name);
    }
    LB_EACH (const LbLane, lane, history->lanes) {
        const LbEntry *own = lb_lane_in_build(lane, history->build);
        const LbEntry *first = lb_array_at(lane->entries, 0);
        knows |= lb_setting_flag(lane->section, "required") ||
                 (first && first->run->pruning == LB_TRACE) ||
                 lb_lane_sound_before(lane, own ? own->position : lane->entries->len);
    }
    if (!knows)
        lb_json_add_text(
            problems, "with no earlier build and no required lanes, nothing says what is missing");
    add_open_gate(readiness, "expectations", "Unknown expectations", problems,
                  "Ingest an earlier build, or set 'required = true' under each [lane NAME] in "
                  "litboard.ini.");
}

static void add_revision_gate(LbReadiness *readiness)
{
    json_auto_t *first = json_object();
    json_t *problems = json_array();
    LB_EACH (const LbColumn, column, readiness->window->columns) {
        json_auto_t *revisions = lb_store_revisions(readiness->window->history->store, column->run);
        LB_EACH_JSON (revision, revisions) {
            const char *repository = json_string_value(json_array_get(revision, 0)),
                       *commit = json_string_value(json_array_get(revision, 1));
            const json_t *seen = json_object_get(first, repository);
            if (!seen)
                json_object_set_new(
                    first, repository,
                    json_pack("{s:s, s:s}", "lane", column->lane->name, "commit", commit));
            else if (!lb_revisions_agree(commit, lb_json_text(seen, "commit")))
                lb_json_add_printf(problems, "%s tested %s%s%s, and %s tested %s",
                                   column->lane->name, repository, *repository ? " " : "", commit,
                                   lb_json_text(seen, "lane"), lb_json_text(seen, "commit"));
        }
    }
    add_open_gate(readiness, "revisions", "Differing revisions", problems,
                  "Run every lane on the same revision.");
}

static void add_feature_gate(LbReadiness *readiness)
{
    g_autoptr(GPtrArray) sections =
        lb_config_sections(readiness->window->history->config, "feature");
    g_autoptr(GPtrArray) features = sections->len ? lb_features(readiness->window) : NULL;
    json_t *gate = NULL;
    LbTruth all = LB_TRUE;
    LB_EACH (const LbFeature, feature, features) {
        if (!feature->required)
            continue;
        gate = gate ? gate
                    : lb_gate(readiness, "required-features", "Required features not exercised",
                              LB_TRUE);
        LbTruth met =
            feature->state == LB_FEATURE_UNKNOWN
                ? LB_UNKNOWN
                : lb_truth(feature->state == LB_FEATURE_EXERCISED && !feature->only_guards);
        if (met == LB_TRUE || lb_waivers_cover(readiness->waivers, "feature-never-exercised",
                                               feature->name, NULL, NULL))
            continue;
        all = MIN(all, met);
        lb_json_add_printf(lb_json_list(gate, "details"), "%s: %s", feature->name,
                           met == LB_UNKNOWN ? "the inputs do not show whether it was exercised; "
                                               "add --tests DIR, or 'tests' globs"
                           : feature->only_guards  ? "only through guards"
                           : feature->only_failing ? "only failing"
                                                   : "never exercised");
        for (size_t i = 0; i < feature->needs->len; i++)
            lb_json_add_text(lb_json_list(gate, "tests"),
                             lb_history_name(readiness->window->history,
                                             g_array_index(feature->needs, LbNeed, i).test));
    }
    if (!gate)
        return;
    lb_json_sort_texts(lb_json_list(gate, "tests"));
    lb_json_set_int(gate, "limit", 0);
    lb_json_set_int(gate, "value", (int64_t)lb_json_count(gate, "details"));
    json_object_set(gate, "passed", all == LB_UNKNOWN ? json_null() : json_boolean(all));
}

static void add_age_gate(LbReadiness *readiness, int64_t now)
{
    const LbHistory *history = readiness->window->history;
    const LbSection *section = lb_config_section(history->config, "gates", "");
    double limit = lb_setting_number(section, "max-age");
    if (limit < 0)
        return;
    int64_t age = MAX(now - history->build->date, 0);
    json_t *gate =
        lb_gate(readiness, "max-age", "Age of the build", lb_truth((double)age <= limit));
    lb_json_set_text(gate, "limit", lb_setting_text(section, "max-age"));
    lb_json_set_text(gate, "value", lb_duration_text(age).text);
}

void lb_add_evidence_gates(LbReadiness *readiness, int64_t now)
{
    add_feature_gate(readiness);
    add_lane_gates(readiness);
    add_revision_gate(readiness);
    add_expectation_gate(readiness);
    add_age_gate(readiness, now);
}
