#include "audit/answers/causes.h"

#include "audit/answers/cascade.h"
#include "audit/fleet/failure.h"
#include "audit/fleet/owners.h"
#include "core/model/signature.h"

static void free_failure(void *data)
{
    LbFailure *failure = data;
    g_free(failure->device);
    g_clear_pointer(&failure->owners, g_ptr_array_unref);
    g_free(failure);
}

static void free_cause(void *data)
{
    LbCause *cause = data;
    g_free(cause->signature);
    g_free(cause->example);
    g_free(cause->scope);
    g_ptr_array_unref(cause->tests);
    g_ptr_array_unref(cause->lanes);
    g_ptr_array_unref(cause->failures);
    g_free(cause);
}

typedef struct {
    LbWindow *window;
    LbLedgers *ledgers;
    const LbEvents *events;
    GPtrArray *causes;
    GHashTable *by_signature;
    const GPtrArray *issues;
} Grouping;

static LbCause *cause_of(const Grouping *grouping, const LbColumn *column, uint32_t test)
{
    const char *reason = lb_column_reason(grouping->window, column, test);
    LbStatus status = lb_column_status(column, test);
    /* With no words of its own a failure shows no common cause, except across its own lanes. */
    bool has_words = lb_cause_has_words(reason) && status != LB_XPASS;
    const char *words = reason && status != LB_XPASS ? reason : lb_status_name(status);
    g_autofree char *whose =
        has_words ? g_strdup("")
                  : g_strconcat(lb_history_name(grouping->window->history, test), ": ", NULL);
    const char *masked = reason ? lb_reason_signature(grouping->window->history,
                                                      column->details[test].reason, status)
                                : words;
    g_autofree char *signature = g_strconcat(whose, masked, NULL);
    LbCause *cause = g_hash_table_lookup(grouping->by_signature, signature);
    if (cause)
        return cause;
    cause = g_new(LbCause, 1);
    *cause = (LbCause){.signature = g_strdup(signature),
                       .example = g_strconcat(whose, words, NULL),
                       .has_words = has_words,
                       .tests = g_ptr_array_new(),
                       .lanes = lb_strings_new(),
                       .failures = g_ptr_array_new_with_free_func(free_failure)};
    g_hash_table_insert(grouping->by_signature, cause->signature, cause);
    g_ptr_array_add(grouping->causes, cause);
    return cause;
}

static LbTruth is_new(const Grouping *grouping, const LbColumn *column, uint32_t test)
{
    const LbLaneEvents *lane = lb_events_of_lane(grouping->events, column->lane);
    if (lane && lane->baseline) {
        const LbEvent *event = lb_event_of_test(lane, test);
        return lb_truth(event && (lb_event_is_new_failure(event) || event->old_reason));
    }
    if (!column->entry->position)
        return LB_UNKNOWN;
    return lb_truth(lane &&
                    lb_ledger_record(lane->ledger, test)->first_bad == lb_when(column->run->build));
}

static const char *build_name(const LbLedger *ledger, LbWhen when)
{
    return when ? g_intern_string(lb_ledger_build(ledger, when)->name) : NULL;
}

static void add_history(const Grouping *grouping, const LbColumn *column, uint32_t test,
                        LbFailure *failure)
{
    const LbHistory *history = grouping->window->history;
    const LbLaneEvents *lane = lb_events_of_lane(grouping->events, column->lane);
    const LbEvent *event = lane ? lb_event_of_test(lane, test) : NULL;
    failure->old_error = lb_store_text(history->store, event ? event->old_reason : 0);
    const LbRecurrence *recurrence =
        lb_recurrence(grouping->events->recent, test,
                      lb_reason_signature(history, column->details[test].reason, failure->status));
    if (lb_comes_and_goes(recurrence)) {
        failure->flaky_failures = recurrence->failures;
        failure->flaky_runs = recurrence->runs;
        failure->flaky_lanes = recurrence->lanes;
    }
    LbIssue *issue = lb_issue_for(grouping->issues, grouping->window, column, test);
    if (issue)
        issue->failures++;
    failure->issue = issue;
}

static LbCascade find_cascade(const Grouping *grouping, const LbColumn *column)
{
    g_autoptr(GArray) fresh = g_array_new(false, false, sizeof(uint32_t));
    LB_EACH_TEST (test, grouping->window->tests)
        if (lb_cell_failed(column->cells[test]) && is_new(grouping, column, test) != LB_FALSE)
            g_array_append_val(fresh, test);
    return lb_cascade(grouping->window, column, fresh);
}

static void add_failure(const Grouping *grouping, const LbColumn *column, uint32_t test,
                        const LbCascade *cascade)
{
    const char *name = lb_history_name(grouping->window->history, test);
    const LbLedger *ledger = lb_ledger_of(grouping->ledgers, column->lane);
    const LbRecord *record = lb_ledger_record(ledger, test);
    LbFailure *failure = g_new(LbFailure, 1);
    *failure = (LbFailure){.test = name,
                           .lane = g_intern_string(column->lane->name),
                           .status = lb_column_status(column, test),
                           .is_new = is_new(grouping, column, test),
                           .last_good = build_name(ledger, record->good),
                           .first_bad = build_name(ledger, record->first_bad),
                           .device = lb_column_failed_device(grouping->window, column, test),
                           .owners = lb_owners_of(grouping->window->history, test)};
    if (!failure->owners->len)
        g_clear_pointer(&failure->owners, g_ptr_array_unref);
    add_history(grouping, column, test, failure);
    if (lb_cascade_has(cascade, test))
        failure->follows = lb_history_name(grouping->window->history, cascade->hang);
    LbCause *cause = cause_of(grouping, column, test);
    if (!lb_same(lb_array_at(cause->tests, (size_t)cause->tests->len - 1), name))
        g_ptr_array_add(cause->tests, (void *)name);
    lb_strings_add_once(cause->lanes, column->lane->name);
    cause->is_new |= failure->is_new == LB_TRUE;
    cause->leads |= test == cascade->hang;
    cause->follows = failure->follows && (cause->follows || !cause->failures->len);
    g_ptr_array_add(cause->failures, failure);
}

/* `backends` gives each lane's, by its name. */
static char *scope_of(const LbWindow *window, const LbCause *cause, GHashTable *backends)
{
    g_autoptr(LbStrings) failing = lb_strings_new();
    LB_EACH (const char, lane, cause->lanes)
        lb_strings_add(failing, g_hash_table_lookup(backends, lane));
    lb_strings_sort(failing);
    bool spares_some = false;
    LB_EACH (const LbColumn, column, window->columns)
        if (!lb_strings_have(failing, g_hash_table_lookup(backends, column->lane->name)))
            LB_EACH (const char, name, cause->tests)
                spares_some |=
                    lb_column_executed(column, lb_store_test_id(window->history->store, name));
    g_autofree char *names = lb_strings_join(failing, ", ", 3);
    if (spares_some)
        return g_strdup_printf("only on %s", names);
    return failing->len > 1 ? g_strdup("on all backends that ran it")
                            : g_strdup_printf("on %s, and no other backend ran it", names);
}

/* What is new comes first, so that no list cuts it. */
static int compare_failures(const void *a, const void *b)
{
    const LbFailure *left = *(LbFailure *const *)a, *right = *(LbFailure *const *)b;
    int order = LB_ORDER(right->is_new, left->is_new);
    return order ? order : LB_ORDER(left->follows != NULL, right->follows != NULL);
}

static int compare_causes(const void *a, const void *b)
{
    const LbCause *left = *(LbCause *const *)a, *right = *(LbCause *const *)b;
    if (left->leads != right->leads)
        return LB_ORDER(right->leads, left->leads);
    if (left->is_new != right->is_new)
        return LB_ORDER(right->is_new, left->is_new);
    if (left->follows != right->follows)
        return LB_ORDER(left->follows, right->follows);
    int order = LB_ORDER(right->failures->len, left->failures->len);
    return order ? order : strcmp(left->signature, right->signature);
}

GPtrArray *lb_causes(LbWindow *window, LbLedgers *ledgers, const LbEvents *events,
                     const GPtrArray *issues)
{
    g_autoptr(GHashTable) by_signature = g_hash_table_new(g_str_hash, g_str_equal);
    Grouping grouping = {window,       ledgers, events, g_ptr_array_new_with_free_func(free_cause),
                         by_signature, issues};
    g_autoptr(GArray) cascades = g_array_new(false, false, sizeof(LbCascade));
    g_array_set_clear_func(cascades, (GDestroyNotify)lb_cascade_clear);
    LB_EACH (const LbColumn, column, window->columns)
        g_array_append_vals(cascades, (LbCascade[]){find_cascade(&grouping, column)}, 1);
    LB_EACH_TEST (test, window->tests) {
        for (size_t i = 0; i < window->columns->len; i++) {
            const LbColumn *column = window->columns->pdata[i];
            if (lb_cell_failed(column->cells[test]))
                add_failure(&grouping, column, test, &g_array_index(cascades, LbCascade, i));
        }
    }
    g_autoptr(GHashTable) backends = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    LB_EACH (const LbColumn, column, window->columns)
        g_hash_table_insert(backends, column->lane->name, lb_column_backend(window, column));
    LB_EACH (LbCause, cause, grouping.causes) {
        lb_strings_sort(cause->lanes);
        cause->scope = scope_of(window, cause, backends);
        g_ptr_array_sort(cause->failures, compare_failures);
    }
    g_ptr_array_sort(grouping.causes, compare_causes);
    return grouping.causes;
}
