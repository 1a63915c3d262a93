#include "report/answers/why_failure.h"

#include "audit/ledger/recent.h"
#include "core/config/addresses.h"
#include "report/answers/change.h"

enum { MOST_COMMITS = 10 };

static const struct {
    const char *key, *remark;
} touches[] = {
    [LB_TOUCHES_TEST] = {"test", "changes the test"},
    [LB_TOUCHES_SUPPORT] = {"support", "changes its inputs or config"},
    [LB_TOUCHES_OTHER] = {NULL, NULL},
};

static json_t *commits_json(const GPtrArray *commits)
{
    json_t *list = commits ? json_array() : json_null();
    LB_EACH (const LbSuspectCommit, commit, commits)
        json_array_append_new(list,
                              json_pack("{s:s, s:s, s:s, s:s?, s:s?}", "sha", commit->hash,
                                        "author", commit->author, "subject", commit->subject,
                                        "touches", touches[commit->touch].key, "url", commit->url));
    return list;
}

static json_t *onset_json(const LbOnset *onset)
{
    json_t *json = lb_environment_json(onset->change);
    for (size_t i = 0; i < onset->ranges->len; i++) {
        const LbCommitRange *range = onset->ranges->pdata[i];
        json_t *revision = json_array_get(json_object_get(json, "revisions"), i);
        lb_json_set_text(revision, "url", range->url);
        json_object_set_new(revision, "commits", commits_json(range->commits));
    }
    lb_json_set_text(json, "job", onset->job);
    return json;
}

void lb_why_failure_json(json_t *json, const LbWhyLane *lane)
{
    if (lane->onset)
        json_object_set_new(json, "range", onset_json(lane->onset));
    if (!lane->failure)
        return;
    const LbErrorChange *change = lane->failure->new_error;
    if (change)
        json_object_set_new(json, "new_error",
                            json_pack("{s:s, s:s?, s:o}", "build", change->build, "old_error",
                                      change->old_cause, "range", onset_json(change->onset)));
    const LbFailureRate *rate = &lane->failure->rate;
    json_object_set_new(json, "rate",
                        json_pack("{s:i, s:i, s:i, s:i}", "failed", rate->failed, "runs",
                                  rate->runs, "retried", rate->retried, "in_a_row",
                                  rate->in_a_row));
}

char *lb_failure_rate_text(const LbFailureRate *rate)
{
    if (!rate->runs)
        return g_strdup("unknown; its runs were pruned");
    GString *text = g_string_new(lb_rate_words(rate->failed, rate->runs, 0).text);
    if (rate->in_a_row > 1 && rate->in_a_row < rate->runs)
        g_string_append_printf(text, ", the last %d in a row", rate->in_a_row);
    if (rate->retried)
        g_string_append_printf(text, "; %d passed only on a retry", rate->retried);
    return g_string_free(text, false);
}

void lb_job_layout(LbDocument *document, int depth, const char *label, const char *job)
{
    if (job)
        lb_linked_item(document, depth, label, job, lb_web_url(job), NULL);
}

static void add_commits(LbDocument *document, int depth, const GPtrArray *commits)
{
    size_t shown = 0;
    LB_EACH (const LbSuspectCommit, commit, commits) {
        if (!document->all && shown >= MOST_COMMITS && commit->touch != LB_TOUCHES_TEST)
            break;
        g_autofree char *hash = lb_commit_short(commit->hash);
        g_autofree char *rest = g_strdup_printf(" %s (%s)", commit->subject, commit->author);
        lb_linked_item(document, depth, touches[commit->touch].remark, hash, commit->url, rest);
        shown++;
    }
    lb_more_item(document, depth, commits->len - shown);
}

static void add_one_commit(LbDocument *document, int depth, const LbCommitRange *traced,
                           const char *rest)
{
    const LbRange *range = traced->range;
    g_autofree char *text =
        lb_revision_text(&(LbRevision){range->repository, range->to ? range->to : range->from});
    lb_linked_item(document, depth, "commit", text, traced->url, rest);
}

static void add_range(LbDocument *document, int depth, const LbCommitRange *traced)
{
    const LbRange *range = traced->range;
    if (!range->from) {
        add_one_commit(document, depth, traced, " failed; no good one is known");
    } else if (!range->to) {
        add_one_commit(document, depth, traced, " passed; the first bad one is unknown");
    } else if (lb_commits_agree(range->from, range->to)) {
        add_one_commit(document, depth, traced, " both passed and failed");
    } else {
        g_autofree char *text = lb_range_text(range);
        g_autofree char *rest =
            g_strconcat(", ",
                        traced->commits ? lb_count(traced->commits->len, "commit").text
                                        : "which no stored git history covers",
                        NULL);
        lb_linked_item(document, depth, "range", text, traced->url, rest);
        if (traced->commits)
            add_commits(document, depth + 1, traced->commits);
    }
}

void lb_ranges_layout(LbDocument *document, int depth, const LbOnset *onset)
{
    LB_EACH (const LbCommitRange, range, onset->ranges)
        add_range(document, depth, range);
}

void lb_new_error_layout(LbDocument *document, int depth, const LbWhyLane *lane)
{
    const LbErrorChange *change = lane->failure ? lane->failure->new_error : NULL;
    if (!change)
        return;
    lb_item(document, depth, LB_STRONG, "this error came later",
            "in %s on %s; before that it was: %s", change->build, lane->name, change->old_cause);
    g_autofree char *machine = lb_machine_change_text(change->onset->change);
    if (*machine)
        lb_item(document, depth + 1, LB_PLAIN, "the machine changed", "%s", machine);
    lb_ranges_layout(document, depth + 1, change->onset);
}
