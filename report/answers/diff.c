#include "report/answers/diff.h"

enum { MOST_PER_KIND = 20, MOST_CAUSES = 10 };

const LbChangeKind lb_change_kinds[] = {
    {"regressed", "Regressed", LB_BAD},
    {"silenced", "Silenced, not fixed", LB_BAD},
    {"lost", "Stopped running", LB_CAUTION},
    {"removed", "Removed", LB_CAUTION},
    {"fixed", "Fixed", LB_GOOD},
    {"gained", "Started running", LB_GOOD},
    {"changed", "Changed", LB_PLAIN},
    {"added", "Added", LB_PLAIN},
    {"moved", "Moved", LB_PLAIN},
    {NULL, NULL, LB_PLAIN},
};

static int compare_tests(const json_t *a, const json_t *b)
{
    return g_strcmp0(lb_json_text(a, "test"), lb_json_text(b, "test"));
}

json_t *lb_fold_changes(const json_t *diff, const char *kind)
{
    json_t *folded = json_array();
    json_auto_t *index = json_object();
    LB_EACH_JSON (change, json_object_get(diff, "changes")) {
        if (!lb_same(lb_json_text(change, "kind"), kind))
            continue;
        json_auto_t *entry =
            json_pack("{s:O, s:O, s:O, s:O}", "test", json_object_get(change, "test"), "from",
                      json_object_get(change, "from"), "to", json_object_get(change, "to"),
                      "old_name", json_object_get(change, "old_name"));
        if (lb_json_flag(change, "hollow"))
            lb_json_set_printf(entry, "to", "%s, with a printed skip", lb_json_text(change, "to"));
        g_autofree char *key = lb_json_dump(entry);
        if (!json_object_get(index, key)) {
            json_object_set(index, key, entry);
            json_array_append(folded, entry);
        }
        json_array_append(lb_json_list(json_object_get(index, key), "lanes"),
                          json_object_get(change, "lane"));
    }
    lb_json_sort(folded, compare_tests);
    return folded;
}

static const char *status_or_absent(const json_t *change, const char *key)
{
    return lb_json_text(change, key) ? lb_json_text(change, key) : "absent";
}

static void add_kind(LbDocument *document, const json_t *answer, const LbChangeKind *kind)
{
    json_auto_t *folded = lb_fold_changes(answer, kind->kind);
    json_auto_t *lines = json_array();
    LB_EACH_JSON (change, folded) {
        g_autofree char *lanes = lb_json_join(json_object_get(change, "lanes"), ", ", 4);
        const char *old_name = lb_json_text(change, "old_name");
        lb_json_add_printf(lines, "%s: %s → %s on %s%s%s", lb_json_text(change, "test"),
                           status_or_absent(change, "from"), status_or_absent(change, "to"), lanes,
                           old_name ? "; was " : "", old_name ? old_name : "");
    }
    if (json_array_size(lines))
        lb_heading(document, kind->tone, "%s", kind->title);
    lb_items(document, 0, LB_PLAIN, lines, MOST_PER_KIND);
}

void lb_causes_layout(LbDocument *document, const json_t *causes)
{
    json_auto_t *shown = lb_json_head(causes, lb_document_limit(document, MOST_CAUSES));
    if (json_array_size(shown))
        lb_heading(document, LB_PLAIN, "Failures, by cause");
    LB_EACH_JSON (cause, shown) {
        lb_item(document, 0, lb_json_flag(cause, "new") ? LB_BAD : LB_CAUTION,
                lb_json_flag(cause, "new") ? "new" : "known", "%s (%s, %s)",
                lb_json_text(cause, "example"),
                lb_count((int64_t)lb_json_count(cause, "tests"), "test").text,
                lb_json_text(cause, "scope"));
        json_auto_t *lines = json_array();
        LB_EACH_JSON (failure, json_object_get(cause, "failures")) {
            const char *good = lb_json_text(failure, "last_good"),
                       *bad = lb_json_text(failure, "first_bad");
            lb_json_add_printf(lines, "%s on %s; last good %s, first bad %s",
                               lb_json_text(failure, "test"), lb_json_text(failure, "lane"),
                               good ? good : "unknown", bad ? bad : "unknown");
        }
        lb_items(document, 1, LB_FAINT, lines, 3);
    }
    if (json_array_size(causes) > json_array_size(shown))
        lb_item(document, 0, LB_FAINT, NULL, "and %s more",
                lb_number((int64_t)(json_array_size(causes) - json_array_size(shown))).text);
}

static void layout(LbDocument *document, const void *data)
{
    json_t *answer = (json_t *)data;
    const char *name, *against = lb_json_text(answer, "against");
    json_t *lane;
    lb_heading(document, LB_PLAIN, "%s against %s: %s", lb_json_text(answer, "build"),
               against ? against : "each lane's previous complete run",
               json_object_size(json_object_get(answer, "lanes"))
                   ? lb_count((int64_t)lb_json_count(answer, "changes"), "change").text
                   : "nothing to compare");
    json_object_foreach (json_object_get(answer, "lanes"), name, lane) {
        const char *summary = lb_json_text(lane, "summary"), *broken = lb_json_text(lane, "broken");
        lb_item(document, 0, broken ? LB_BAD : LB_PLAIN, name, "against %s%s%s%s%s",
                lb_json_text(lane, "against"), *summary ? "; " : "", summary,
                broken ? "; broken: " : "", broken ? broken : "");
    }
    json_object_foreach (json_object_get(answer, "not_compared"), name, lane)
        lb_item(document, 0, LB_CAUTION, name, "not compared: %s", json_string_value(lane));
    for (const LbChangeKind *kind = lb_change_kinds; kind->kind; kind++)
        add_kind(document, answer, kind);
    lb_causes_layout(document, json_object_get(answer, "causes"));
    json_auto_t *flaky = json_array();
    LB_EACH_JSON (test, json_object_get(answer, "flaky"))
        lb_json_add_printf(flaky, "%s on %s: %s after a retry and %s in its recent runs",
                           lb_json_text(test, "test"), lb_json_text(test, "lane"),
                           lb_count(lb_json_int(test, "retries"), "pass").text,
                           lb_count(lb_json_int(test, "flips"), "flip").text);
    if (json_array_size(flaky))
        lb_heading(document, LB_CAUTION, "Flaky");
    lb_items(document, 0, LB_PLAIN, flaky, MOST_PER_KIND);
}

static void sheet(LbDocument *document, json_t *answer)
{
    static const char keys[] = "test,lane,kind,from,to,old_name";
    lb_table_start(document, keys);
    LB_EACH_JSON (change, json_object_get(answer, "changes"))
        lb_cells_of(document, change, keys);
    lb_table_end(document);
}

static json_t *to_json(const void *answer)
{
    return json_incref((json_t *)answer);
}

static void free_answer(void *answer)
{
    json_decref(answer);
}

const LbForm lb_diff_form = {to_json, layout, sheet, NULL, free_answer};
