#include "audit/triage/classify.h"

#include "audit/fleet/failure.h"
#include "core/cause/cause.h"

static const char *branch_of(const LbSuspicion *failure)
{
    return failure->base->build->branch;
}

/* The run of the base's standing failure of the test on this lane, or NULL. */
static const LbRun *failing_run(const LbSuspicion *failure)
{
    const LbRecord *record = lb_ledger_record(failure->ledger, failure->test);
    const LbEntry *entry = lb_ledger_entry(failure->ledger, record->proved);
    return entry && lb_record_is_failing(record) && !record->lost ? entry->run : NULL;
}

/* The ledger passes over some of a dead device's failures. */
static char *as_on_a_dead_device(const LbSuspicion *failure, const LbRecurrence *recurrence)
{
    const LbLane *lane = failure->ledger->lane;
    const LbEntry *latest = lb_lane_latest(lane);
    const LbStretch *stretch = lb_recurrence_on(recurrence, lane);
    if (!stretch || stretch->end != SIZE_MAX || !latest || !latest->trust.dead)
        return NULL;
    const LbRun *run = latest->run;
    return g_strdup_printf("on %s %s in %s", branch_of(failure),
                           run->failed == run->tests ? "every test fails" : "the device is gone",
                           run->build->name);
}

static char *without_addresses(const char *text)
{
    static GRegex *address;
    return g_regex_replace_literal(lb_regex(&address, "0x[[:xdigit:]]{6,}"), text, -1, 0, "", 0,
                                   NULL);
}

/* A cause is the same whatever its numbers, and a reader may care that they have changed. */
static char *likeness(const LbSuspicion *failure, const LbRun *run)
{
    LbStore *store = failure->base->store;
    const char *there = lb_store_text(store, lb_store_reason(store, run, failure->test));
    if (!*failure->signature)
        return g_strdup("with no error text on either side");
    g_autofree char *log = lb_store_blob(store, lb_store_log(store, run, failure->test));
    int64_t checks = lb_cause_count_checks(log),
            more = lb_cause_count_checks(failure->output) - checks;
    if (checks && more > 0)
        return g_strdup_printf("same first error, but the change has %s",
                               lb_count(more, "more failed check").text);
    g_autofree char *theirs = without_addresses(there ? there : "");
    g_autofree char *ours = without_addresses(failure->cause ? failure->cause : "");
    return *theirs && *ours && !lb_same(theirs, ours)
               ? g_strdup_printf("same error, which there reads: %s", there)
               : g_strdup("same error");
}

static char *as_inherited(const LbSuspicion *failure, const LbRecurrence *recurrence)
{
    const LbRun *run = failure->ledger ? failing_run(failure) : NULL;
    if (!run)
        return failure->ledger ? as_on_a_dead_device(failure, recurrence) : NULL;
    const LbRecord *record = lb_ledger_record(failure->ledger, failure->test);
    if (!lb_failure_has_cause(failure->base, run, failure->test, lb_cell_status(record->proof),
                              failure->signature))
        return NULL;
    /* If it has failed in other ways too, this cause may be younger than its failures. */
    const LbStretch *stretch = lb_recurrence_on(recurrence, failure->ledger->lane);
    const LbBuild *since = stretch && lb_recurrences(failure->recent, failure->test)->next
                               ? failure->base->builds->pdata[stretch->first]
                               : lb_ledger_build(failure->ledger, record->first_bad);
    g_autofree char *alike = likeness(failure, run);
    return g_strdup_printf("on %s since %s, %s", branch_of(failure),
                           since ? since->name : run->build->name, alike);
}

static char *as_flaky(const LbSuspicion *failure, const LbRecurrence *recurrence)
{
    if (lb_comes_and_goes(recurrence))
        return g_strdup_printf(
            "%s of %s, with the same error",
            lb_rate_words(recurrence->failures, recurrence->runs, recurrence->lanes).text,
            branch_of(failure));
    const LbRun *retried = lb_recent_retry(failure->recent, failure->test, failure->signature);
    return retried ? g_strdup_printf("passed only on a retry on %s, in %s on %s",
                                     branch_of(failure), retried->build->name, retried->lane)
                   : NULL;
}

static char *what_the_base_does(const LbSuspicion *failure)
{
    const char *branch = branch_of(failure);
    if (!failure->ledger)
        return g_strdup_printf("%s has never run this lane", branch);
    const LbRecord *record = lb_ledger_record(failure->ledger, failure->test);
    const LbRun *run = failing_run(failure);
    const LbBuild *proved = lb_ledger_build(failure->ledger, record->proved);
    if (run) {
        LbStore *store = failure->base->store;
        const char *reason = lb_store_text(store, lb_store_reason(store, run, failure->test));
        if (!lb_filled(reason))
            return g_strdup_printf("%s fails it too, but with no error text to compare", branch);
        if (!*failure->signature)
            return g_strdup_printf(
                "the change's results have no error text to compare; %s fails it with: %s", branch,
                reason);
        return g_strdup_printf("%s fails it with another error: %s", branch, reason);
    }
    if (!proved)
        return g_strdup_printf("%s has never executed it on this lane: it is new, or skipped there",
                               branch);
    if (record->lost)
        return g_strdup_printf("%s has not run it on this lane since %s", branch, proved->name);
    return g_strdup_printf("%s on %s in %s", lb_cell_name(record->proof), branch, proved->name);
}

static char *as_unexcused(const LbSuspicion *failure, const LbRecurrence *recurrence)
{
    g_autofree char *base = what_the_base_does(failure);
    if (!recurrence)
        return g_steal_pointer(&base);
    const LbStretch *own =
        failure->ledger ? lb_recurrence_on(recurrence, failure->ledger->lane) : NULL;
    LbStretch last = own ? *own : recurrence->stretches[recurrence->stretch_count - 1];
    const LbBuild *first = failure->base->builds->pdata[last.first];
    if (last.end == SIZE_MAX)
        return g_strdup_printf("%s; it had this error on %s in %s, and has not passed there since",
                               base, last.lane->name, first->name);
    const LbBuild *end = failure->base->builds->pdata[last.end];
    bool is_gone = own && !lb_record_is_failing(lb_ledger_record(failure->ledger, failure->test));
    return g_strdup_printf("%s; it had this error on %s in %s, and passed by %s%s", base,
                           last.lane->name, first->name, end->name,
                           is_gone ? ", so a rebase or a retry may do" : "");
}

LbClass lb_classify(const LbSuspicion *failure, char **evidence)
{
    const LbRecurrence *recurrence =
        lb_recurrence(failure->recent, failure->test, failure->signature);
    if ((*evidence = as_inherited(failure, recurrence)))
        return LB_CLASS_INHERITED;
    if ((*evidence = as_flaky(failure, recurrence)))
        return LB_CLASS_FLAKY;
    if (failure->issue) {
        *evidence = g_strdup_printf("matches the known issue %s", failure->issue);
        return LB_CLASS_KNOWN_ISSUE;
    }
    *evidence = as_unexcused(failure, recurrence);
    return failure->ledger ? LB_CLASS_NEW : LB_CLASS_UNKNOWN;
}
