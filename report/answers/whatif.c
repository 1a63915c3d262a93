#include "report/answers/whatif.h"

#include "audit/whatif/whatif.h"

enum { MOST_TESTS = 20 };

/* Only its lists that are not empty. */
static json_t *change_json(const LbLaneChange *change)
{
    static const char *const keys[] = {
        [LB_FALSE] = "stops", [LB_UNKNOWN] = "unknown", [LB_TRUE] = "starts"};
    json_t *json = json_object();
    for (size_t runs = 0; runs < G_N_ELEMENTS(keys); runs++)
        if (change->tests[runs]->len)
            json_object_set_new(json, keys[runs], lb_strings_json(change->tests[runs]));
    LB_EACH (const LbNarrowing, one, change->narrowed)
        lb_json_add_text(lb_json_list(json, "narrows"), one->test);
    return json;
}

static void add_minimal_json(json_t *json, const LbMinimal *minimal)
{
    json_object_set_new(json, "minimal", lb_strings_json(minimal->kept));
    json_object_set_new(json, "redundant", lb_strings_json(minimal->redundant));
    lb_json_set_flag(json, "minimal_is_exact", minimal->exact);
    json_t *unlocks = lb_json_list(json, "unlock");
    LB_EACH (const LbUnlock, unlock, minimal->unlocks)
        json_array_append_new(unlocks, json_pack("{s:s, s:o}", "feature", unlock->feature, "tests",
                                                 lb_strings_json(unlock->tests)));
}

static json_t *whatif_json(const void *data)
{
    const LbWhatifAnswer *answer = data;
    json_t *json = json_pack("{s:s, s:b, s:b, s:o, s:o, s:o, s:o, s:o, s:{}, s:{}, s:[], s:o}",
                             "build", answer->build, "prediction", answer->prediction, "needs_tree",
                             answer->needs_tree, "gained", lb_strings_json(answer->tests[LB_TRUE]),
                             "lost", lb_strings_json(answer->tests[LB_FALSE]), "unknown",
                             lb_strings_json(answer->tests[LB_UNKNOWN]), "features_gained",
                             lb_strings_json(answer->features_gained), "features_lost",
                             lb_strings_json(answer->features_lost), "lanes", "changes", "minimal",
                             "caveats", lb_strings_json(answer->caveats));
    LB_EACH (const LbLaneChange, added, answer->added)
        json_object_set_new(lb_json_child(json, "lanes"), added->lane,
                            json_pack("{s:o, s:o}", "runs", lb_strings_json(added->tests[LB_TRUE]),
                                      "unknown", lb_strings_json(added->tests[LB_UNKNOWN])));
    LB_EACH (const LbLaneChange, change, answer->changed)
        json_object_set_new(lb_json_child(json, "changes"), change->lane, change_json(change));
    if (answer->minimal)
        add_minimal_json(json, answer->minimal);
    return json;
}

/* This and the next two return whether there was anything to list. */
static bool add_list(LbDocument *document, LbTone tone, const LbStrings *list, const char *noun,
                     const char *fate, const char *lane)
{
    lb_headed_lines(document, tone, list, MOST_TESTS, "%s %s%s", lb_count(list->len, noun).text,
                    fate, lane);
    return list->len > 0;
}

static bool add_lane_lists(LbDocument *document, const LbLaneChange *change)
{
    bool said = add_list(document, LB_CAUTION, change->tests[LB_FALSE], "test",
                         "would stop running on ", change->lane);
    g_autoptr(LbStrings) narrowed = lb_strings_new();
    LB_EACH (const LbNarrowing, one, change->narrowed)
        lb_strings_printf(narrowed, "%s: %s", one->test, one->devices);
    said |= add_list(document, LB_CAUTION, narrowed, "test",
                     "would stop running on some devices of ", change->lane);
    said |= add_list(document, LB_GOOD, change->tests[LB_TRUE], "test", "would start running on ",
                     change->lane);
    said |= add_list(document, LB_PLAIN, change->tests[LB_UNKNOWN], "test",
                     "may or may not run on ", change->lane);
    return said;
}

static bool add_fleet_lists(LbDocument *document, const LbWhatifAnswer *answer)
{
    bool said =
        add_list(document, LB_BAD, answer->tests[LB_FALSE], "test", "would run nowhere", "");
    said |= add_list(document, LB_BAD, answer->features_lost, "feature",
                     "would no longer be exercised", "");
    said |= add_list(document, LB_GOOD, answer->tests[LB_TRUE], "test",
                     "that no lane runs today would run", "");
    said |= add_list(document, LB_GOOD, answer->features_gained, "feature",
                     "that no lane exercises today could be", "");
    said |= add_list(document, LB_PLAIN, answer->tests[LB_UNKNOWN], "test",
                     "may or may not run anywhere", "");
    return said;
}

static void add_minimal(LbDocument *document, const LbMinimal *minimal)
{
    g_autofree char *kept = lb_strings_join(minimal->kept, ", ", 0);
    g_autofree char *redundant = lb_strings_join(minimal->redundant, ", ", 0);
    lb_heading(document, LB_PLAIN, "Every executed test and feature can be kept with %s (%s)",
               lb_count(minimal->kept->len, "lane").text, minimal->exact ? "exact" : "approximate");
    lb_item(document, 0, LB_GOOD, "keep", "%s", *kept ? kept : "none");
    lb_item(document, 0, LB_CAUTION, "redundant", "%s", *redundant ? redundant : "none");
    if (minimal->unlocks->len)
        lb_heading(document, LB_PLAIN,
                   "Missing features that would unlock the most tests (a prediction)");
    LB_EACH (const LbUnlock, unlock, minimal->unlocks)
        lb_item(document, 0, LB_PLAIN, unlock->feature, "%s",
                lb_count(unlock->tests->len, "test").text);
}

static void layout(LbDocument *document, const void *data)
{
    const LbWhatifAnswer *answer = data;
    lb_heading(document, LB_PLAIN, "What if, for %s%s", answer->build,
               answer->prediction ? ": a prediction from directives and features; no test was run"
                                  : "");
    LB_EACH (const LbLaneChange, change, answer->added)
        lb_item(document, 0, LB_PLAIN, change->lane, "would run %s; the fate of %s more is unknown",
                lb_count(change->tests[LB_TRUE]->len, "test").text,
                lb_number(change->tests[LB_UNKNOWN]->len).text);
    lb_lines(document, 0, LB_CAUTION, answer->caveats, MOST_TESTS);
    bool said = false;
    LB_EACH (const LbLaneChange, change, answer->changed)
        said |= add_lane_lists(document, change);
    said |= add_fleet_lists(document, answer);
    if (answer->minimal)
        add_minimal(document, answer->minimal);
    else if (!said)
        lb_paragraph(document, LB_GOOD, "The fleet would lose and gain no test and no feature.");
    if (answer->needs_tree)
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

const LbForm lb_whatif_form = {.json = whatif_json,
                               .layout = layout,
                               .sheet = sheet,
                               .free = (GDestroyNotify)lb_whatif_answer_free};
