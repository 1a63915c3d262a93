#include "ingest/results/lit_ending.h"

#include "core/model/test_name.h"
#include "ingest/results/lit_gtest.h"

static bool any_claim(const LbSource *source, bool (*matches)(const LbClaim *))
{
    for (size_t i = 0; i < source->claims->len; i++)
        if (matches(lb_source_claim(source, i)))
            return true;
    return false;
}

static bool is_shard(const LbClaim *claim)
{
    return lb_name_is_shard(claim->name);
}

static bool is_no_failure(const LbClaim *claim)
{
    return !lb_status_failed(claim->status);
}

/* How many tests there are to report; GoogleTest's cases make them more than the header's. */
static int64_t reported_total(const LbLitEnding *ending)
{
    if (lb_lit_summary_is_terse(&ending->summary))
        return MAX(ending->summary.discovered - ending->header.left_out, ending->header.total);
    return lb_lit_summary_selected(&ending->summary);
}

static bool lists_a_failure(const LbLitSummary *summary)
{
    const char *name;
    json_t *status;
    json_object_foreach (summary->listed, name, status)
        if (lb_status_failed((LbStatus)json_integer_value(status)))
            return true;
    return false;
}

typedef struct {
    const LbLitEnding *ending;
    bool sharded, failures_listed;
} Shards;

/* A shard gives way to its cases, unless it is itself the failure, or all that is known of one. */
static bool stays(const LbClaim *claim, void *data)
{
    const Shards *shards = data;
    if (json_object_get(shards->ending->summary.listed, claim->name))
        return true;
    if (lb_status_failed(claim->status) && !shards->failures_listed &&
        !json_object_get(shards->ending->explained_shards, claim->name))
        return true;
    return shards->sharded ? !is_shard(claim) : !lb_lit_gtest_may_name(claim->name);
}

static void drop_shards(const LbLitEnding *ending, LbSource *source, bool sharded)
{
    bool failures_listed = ending->summary.counting && lists_a_failure(&ending->summary);
    lb_source_keep(source, stays, &(Shards){ending, sharded, failures_listed});
}

static void add_listed_tests(LbLitEnding *ending, LbReading *reading)
{
    json_auto_t *listed = json_object();
    const char *name;
    json_t *value;
    json_object_foreach (ending->failed_cases, name, value)
        lb_json_set_int(listed, name, LB_FAIL);
    json_object_update(listed, ending->summary.listed);
    for (size_t i = 0; i < reading->source->claims->len; i++)
        json_object_del(listed, lb_source_claim(reading->source, i)->name);
    json_object_foreach (listed, name, value)
        lb_reading_add(reading, &(LbCase){.name = name,
                                          .status = (LbStatus)json_integer_value(value),
                                          .seconds = -1,
                                          .output = lb_json_text(ending->failed_cases, name)});
}

int64_t lb_lit_ending_counted(const LbLitEnding *ending)
{
    return lb_lit_summary_selected(&ending->summary) +
           MAX(ending->summary.counts[LB_EXCLUDED] - ending->header.left_out, 0);
}

static bool is_cut_off(const LbLitEnding *ending, bool sharded)
{
    const LbLitSummary *summary = &ending->summary;
    int64_t selected = lb_lit_summary_selected(summary);
    if (ending->header.total < 0 || lb_lit_summary_is_terse(summary))
        return false;
    bool adds_up = selected + summary->counts[LB_EXCLUDED] >= summary->discovered;
    /* GTEST_FILTER can leave fewer cases than shards. */
    if (sharded && summary->discovered && ending->last_number == ending->header.total)
        return !adds_up;
    return lb_lit_ending_counted(ending) < ending->header.total || !adds_up;
}

static void check_counts(const LbLitEnding *ending, LbSource *source, int64_t skipped_cases)
{
    const LbLitSummary *summary = &ending->summary;
    bool terse = lb_lit_summary_is_terse(summary);
    int64_t named[LB_STATUS_END] = {[LB_UNSUPPORTED] = -skipped_cases};
    for (size_t i = 0; i < source->claims->len; i++)
        named[lb_source_claim(source, i)->status]++;
    for (LbStatus status = LB_FAIL; status < LB_STATUS_END && summary->counted; status++) {
        if (named[status] > summary->counts[status] && (!terse || lb_status_failed(status)) &&
            !lb_json_text(source->facts, "problem"))
            lb_source_doubt(source, "the log names %s %s, and lit's summary counts %s",
                            lb_number(named[status]).text, lb_status_name(status),
                            lb_number(summary->counts[status]).text);
        if (summary->counts[status])
            lb_json_set_int(lb_json_child(source->facts, "counted"), lb_status_name(status),
                            summary->counts[status]);
    }
}

static int64_t count_finished(const LbSource *source)
{
    int64_t count = 0;
    for (size_t i = 0; i < source->claims->len; i++)
        count += lb_status_finished(lb_source_claim(source, i)->status);
    return count;
}

static void check_every_status_is_given(const LbLitEnding *ending, LbSource *source)
{
    const LbLitSummary *summary = &ending->summary;
    bool terse = lb_lit_summary_is_terse(summary);
    int64_t counted = lb_lit_summary_selected(summary) + summary->counts[LB_EXCLUDED];
    if (terse ? count_finished(source) >= reported_total(ending)
              : summary->counted && counted >= summary->discovered)
        return;
    /* Only if nothing else is wrong can another file of the run make up for it. */
    if (!lb_json_text(source->facts, "problem"))
        lb_json_set_flag(source->facts, "quiet", true);
    lb_source_doubt(source, "the log does not give every test's status, as with lit -q");
    /* -q hides the note about shards, and half of the tests or fewer may be one. */
    bool filtered = terse && ending->header.total > ending->header.left_out + 1;
    lb_json_set_int(source->facts, "announced",
                    filtered ? reported_total(ending) : summary->discovered);
}

void lb_lit_ending_apply(LbLitEnding *ending, LbReading *reading)
{
    LbSource *source = reading->source;
    int64_t total = ending->header.total, skipped = ending->summary.counts[LB_SKIPPED];
    bool names_all = source->claims->len == total && !ending->header.left_out;
    bool sharded = names_all ? lb_lit_gtest_has_all_shards(source) : any_claim(source, is_shard);
    reading->signs.gtest_files = sharded;
    bool has_cases = sharded || json_object_size(ending->failed_cases) ||
                     (total >= 0 && reported_total(ending) > total);
    /* A log that prints more than failures has a line for all that lit reached. */
    bool stopped =
        ending->stopped || (any_claim(source, is_no_failure) && ending->last_number < total);
    bool all_printed = source->claims->len == total && lb_lit_summary_is_terse(&ending->summary);
    bool cut_off = is_cut_off(ending, sharded);
    if (has_cases)
        drop_shards(ending, source, sharded);
    add_listed_tests(ending, reading);
    int64_t skipped_cases = lb_lit_gtest_settle(reading->source, &reading->signs);
    /* A retry that finishes as many cases as there were shards makes up for nothing. */
    if (total >= 0 && !(has_cases && (cut_off || stopped)))
        lb_json_set_int(source->facts, "announced", total);
    if (cut_off) {
        lb_source_doubt(source, "the log is cut off after %s of %s",
                        lb_number(ending->last_number).text, lb_count(total, "test").text);
        return;
    }
    if (has_cases || !all_printed)
        check_every_status_is_given(ending, source);
    if (skipped > skipped_cases && (stopped || !has_cases))
        lb_source_doubt(source, "lit stopped early and skipped %s",
                        lb_count(skipped - skipped_cases, "test").text);
    check_counts(ending, source, skipped_cases);
}
