#include "audit/answers/causes.h"

#include "audit/ledger/ledger.h"

char *lb_error_signature(const char *line)
{
    static GRegex *path, *number;
    lb_regex(&path, "(?:\\b[A-Za-z]:)?(?:[\\w.+~-]*+[/"
                    "\\\\])++[\\w.+~-]+|\\b[\\w-]++\\.(?:c|cc|cpp|cu|h|hpp|py|rs|java)\\b");
    /* Digits inside a word, as in fp64 or sm_80, are part of the cause. */
    lb_regex(&number, "\\b0x[0-9a-fA-F]+\\b|\\b(?=[a-f]*\\d)[0-9a-f]{8,}\\b|(?<![\\w.])-?\\d+(?:\\."
                      "\\d+)*(?:e[-+]?\\d+)?");
    g_autofree char *without_paths = g_regex_replace_literal(path, line, -1, 0, "PATH", 0, NULL);
    return g_regex_replace_literal(number, without_paths, -1, 0, "N", 0, NULL);
}

static void add_failure(LbWindow *window, LbLedgers *ledgers, const LbEvents *events,
                        json_t *causes, const LbColumn *column, uint32_t test)
{
    const char *name = lb_history_name(window->history, test),
               *reason = lb_column_reason(window, column, test);
    const char *status = lb_status_name(lb_column_status(column, test));
    /* With no words of its own a failure shows no common cause, except across its own lanes. */
    bool wordless = !reason || lb_text_after(reason, "Exit Code: ") ||
                    lb_column_status(column, test) == LB_XPASS;
    g_autofree char *signature =
        wordless ? g_strdup_printf("%s: %s", status, name) : lb_error_signature(reason);
    if (!json_object_get(causes, signature))
        json_object_set_new(causes, signature,
                            json_pack("{s:s, s:s, s:b, s:n, s:b, s:[], s:[], s:[]}", "signature",
                                      signature, "example", wordless ? signature : reason, "known",
                                      !wordless, "scope", "new", false, "tests", "lanes",
                                      "failures"));
    json_t *cause = json_object_get(causes, signature), *tests = lb_json_list(cause, "tests");
    const LbLedger *ledger = lb_ledger_of(ledgers, column->lane);
    const LbRecord *record = lb_ledger_record(ledger, test);
    const LbLaneEvents *lane = lb_events_of_lane(events, column->lane);
    bool compared = lane && lane->baseline, has_past = compared || column->entry->position > 0;
    const LbEvent *event = compared ? lb_event_of_test(lane, test) : NULL;
    bool is_new = compared ? event && lb_event_is_new_failure(event)
                           : has_past && lane && record->first_bad == lb_when(column->run->build);
    if (!lb_same(json_string_value(json_array_get(tests, json_array_size(tests) - 1)), name))
        lb_json_add_text(tests, name);
    lb_json_add_once(lb_json_list(cause, "lanes"), column->lane->name);
    lb_json_set_flag(cause, "new", is_new || lb_json_flag(cause, "new"));
    json_array_append_new(
        lb_json_list(cause, "failures"),
        json_pack("{s:s, s:s, s:s, s:o?, s:s?, s:s?}", "test", name, "lane", column->lane->name,
                  "status", status, "new", has_past ? json_boolean(is_new) : NULL, "last_good",
                  record->good ? lb_ledger_build(ledger, record->good)->name : NULL, "first_bad",
                  record->first_bad ? lb_ledger_build(ledger, record->first_bad)->name : NULL));
}

static void set_scope(LbWindow *window, json_t *cause, const json_t *backends)
{
    json_auto_t *failing = json_array();
    json_auto_t *spared = json_array();
    LB_EACH_JSON (lane, json_object_get(cause, "lanes"))
        lb_json_add_once(failing, lb_json_text(backends, json_string_value(lane)));
    LB_EACH_JSON (name, json_object_get(cause, "tests")) {
        uint32_t test = lb_store_test_id(window->history->store, json_string_value(name));
        LB_EACH (const LbColumn, column, window->columns)
            if (lb_column_executed(column, test) &&
                !lb_json_has_text(failing, lb_json_text(backends, column->lane->name)))
                lb_json_add_once(spared, column->lane->name);
    }
    lb_json_sort_texts(failing);
    lb_json_sort_texts(json_object_get(cause, "lanes"));
    g_autofree char *names = lb_json_join(failing, ", ", 3);
    if (json_array_size(spared))
        lb_json_set_printf(cause, "scope", "only on %s", names);
    else if (json_array_size(failing) > 1)
        lb_json_set_text(cause, "scope", "on all backends that ran it");
    else
        lb_json_set_printf(cause, "scope", "on %s, and no other backend ran it", names);
}

static int compare_causes(const json_t *a, const json_t *b)
{
    int order = LB_ORDER(lb_json_flag(b, "new"), lb_json_flag(a, "new"));
    order = order ? order : LB_ORDER(lb_json_count(b, "failures"), lb_json_count(a, "failures"));
    return order ? order : g_strcmp0(lb_json_text(a, "signature"), lb_json_text(b, "signature"));
}

json_t *lb_causes(LbWindow *window, LbLedgers *ledgers, const LbEvents *events)
{
    json_auto_t *by_signature = json_object();
    json_auto_t *backends = json_object();
    LB_EACH (const LbColumn, column, window->columns) {
        g_autofree char *backend = lb_column_backend(window, column);
        lb_json_set_text(backends, column->lane->name, backend);
    }
    LB_EACH_TEST (test, window->tests)
        LB_EACH (const LbColumn, column, window->columns)
            if (lb_status_failed(lb_column_status(column, test)))
                add_failure(window, ledgers, events, by_signature, column, test);
    json_t *causes = json_array(), *cause;
    const char *signature;
    json_object_foreach (by_signature, signature, cause) {
        set_scope(window, cause, backends);
        json_array_append(causes, cause);
    }
    lb_json_sort(causes, compare_causes);
    return causes;
}

json_t *lb_flaky(LbWindow *window, LbLedgers *ledgers)
{
    json_t *flaky = json_array();
    LB_EACH (const LbColumn, column, window->columns) {
        const LbLedger *ledger = lb_ledger_of(ledgers, column->lane);
        LB_EACH_TEST (test, window->tests)
            if (lb_record_is_flaky(lb_ledger_record(ledger, test)) &&
                lb_cell_listed(column->cells[test]))
                json_array_append_new(
                    flaky,
                    json_pack("{s:s, s:s, s:i, s:i}", "test",
                              lb_history_name(window->history, test), "lane", column->lane->name,
                              "retries", lb_record_retries(lb_ledger_record(ledger, test)), "flips",
                              lb_record_flips(lb_ledger_record(ledger, test))));
    }
    return flaky;
}
