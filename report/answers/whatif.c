#include "report/answers/whatif.h"

enum { MOST_TESTS = 20 };

/* Returns whether the list had anything. */
static bool add_list(LbDocument *document, LbTone tone, const json_t *list, const char *noun,
                     const char *fate, const char *lane)
{
    if (!json_array_size(list))
        return false;
    lb_heading(document, tone, "%s %s%s", lb_count((int64_t)json_array_size(list), noun).text, fate,
               lane);
    lb_items(document, 0, LB_PLAIN, list, MOST_TESTS);
    return true;
}

static void add_minimal(LbDocument *document, const json_t *answer)
{
    g_autofree char *kept = lb_json_join(json_object_get(answer, "minimal"), ", ", 0);
    g_autofree char *redundant = lb_json_join(json_object_get(answer, "redundant"), ", ", 0);
    lb_heading(document, LB_PLAIN, "Every executed test and feature can be kept with %s (%s)",
               lb_count((int64_t)lb_json_count(answer, "minimal"), "lane").text,
               lb_json_flag(answer, "minimal_is_exact") ? "exact" : "approximate");
    lb_item(document, 0, LB_GOOD, "keep", "%s", *kept ? kept : "none");
    lb_item(document, 0, LB_CAUTION, "redundant", "%s", *redundant ? redundant : "none");
    if (lb_json_count(answer, "unlock"))
        lb_heading(document, LB_PLAIN,
                   "Missing features that would unlock the most tests (a prediction)");
    LB_EACH_JSON (unlock, json_object_get(answer, "unlock"))
        lb_item(document, 0, LB_PLAIN, lb_json_text(unlock, "feature"), "%s",
                lb_count((int64_t)lb_json_count(unlock, "tests"), "test").text);
}

static void layout(LbDocument *document, const void *data)
{
    json_t *answer = (json_t *)data;
    const char *name;
    json_t *lane;
    lb_heading(document, LB_PLAIN, "What if, for %s%s", lb_json_text(answer, "build"),
               lb_json_flag(answer, "prediction")
                   ? ": a prediction from directives and features; no test was run"
                   : "");
    json_object_foreach (json_object_get(answer, "lanes"), name, lane)
        lb_item(document, 0, LB_PLAIN, name, "would run %s; the fate of %s more is unknown",
                lb_count((int64_t)lb_json_count(lane, "runs"), "test").text,
                lb_number((int64_t)lb_json_count(lane, "unknown")).text);
    lb_items(document, 0, LB_CAUTION, json_object_get(answer, "caveats"), MOST_TESTS);
    bool said = false;
    json_object_foreach (json_object_get(answer, "changes"), name, lane) {
        said |= add_list(document, LB_CAUTION, json_object_get(lane, "stops"), "test",
                         "would stop running on ", name);
        said |= add_list(document, LB_GOOD, json_object_get(lane, "starts"), "test",
                         "would start running on ", name);
        said |= add_list(document, LB_PLAIN, json_object_get(lane, "unknown"), "test",
                         "may or may not run on ", name);
    }
    said |= add_list(document, LB_BAD, json_object_get(answer, "lost"), "test", "would run nowhere",
                     "");
    said |= add_list(document, LB_BAD, json_object_get(answer, "features_lost"), "feature",
                     "would no longer be exercised", "");
    said |= add_list(document, LB_GOOD, json_object_get(answer, "gained"), "test",
                     "that no lane runs today would run", "");
    said |= add_list(document, LB_GOOD, json_object_get(answer, "features_gained"), "feature",
                     "that no lane exercises today could be", "");
    said |= add_list(document, LB_PLAIN, json_object_get(answer, "unknown"), "test",
                     "may or may not run anywhere", "");
    if (json_object_get(answer, "unlock"))
        add_minimal(document, answer);
    else if (!said)
        lb_paragraph(document, LB_GOOD, "The fleet would lose and gain no test and no feature.");
    if (lb_json_flag(answer, "needs_tree"))
        lb_paragraph(document, LB_CAUTION,
                     "Only the test tree (--tests DIR) can show that a test would run; skip "
                     "reasons may not reveal every condition.");
}

static void add_rows(LbDocument *document, const json_t *list, const char *effect, const char *lane)
{
    LB_EACH_JSON (name, list) {
        lb_cell(document, LB_PLAIN, effect);
        lb_cell(document, LB_PLAIN, lane);
        lb_cell_json(document, LB_PLAIN, name);
    }
}

static void sheet(LbDocument *document, json_t *answer)
{
    const char *name, *effect;
    json_t *lane, *list;
    lb_table_start(document, "effect,lane,name");
    LB_EACH_STRING (key, ((const char *const[]){"gained", "lost", "unknown", "features_gained",
                                                "features_lost", "minimal", NULL}))
        add_rows(document, json_object_get(answer, key), key, NULL);
    LB_EACH_STRING (key, ((const char *const[]){"lanes", "changes", NULL}))
        json_object_foreach (json_object_get(answer, key), name, lane)
            json_object_foreach (lane, effect, list)
                add_rows(document, list, effect, name);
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

const LbForm lb_whatif_form = {to_json, layout, sheet, NULL, free_answer};
