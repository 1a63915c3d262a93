#include "report/answers/disables.h"

#include "report/answers/citation.h"
#include "report/answers/run_summary.h"

enum { MOST_GROUPS = 30, MOST_PER_GROUP = 10 };

static LbTruth was_failing(const LbDisable *disable)
{
    if (disable->failing_on->len)
        return LB_TRUE;
    return disable->last_status ? LB_FALSE : LB_UNKNOWN;
}

json_t *lb_disable_outcome_json(const LbDisable *disable)
{
    return json_pack("{s:b, s:s?, s:s?}", "lifted", disable->lifted, "becomes", disable->becomes,
                     "left", disable->left);
}

static json_t *row_json(const LbDisable *disable, bool tried)
{
    json_t *json = json_pack("{s:s}", "test", disable->test);
    json_object_update_new(json, lb_citation_json(disable->citation));
    json_object_set_new(json, "lanes", lb_strings_json(disable->lanes));
    json_object_set_new(json, "unknown_lanes", lb_strings_json(disable->unknown_lanes));
    lb_json_set_flag(json, "intended", disable->intended);
    json_object_set_new(json, "last_executed", lb_dated_build_json(disable->last_executed));
    lb_json_set_text(json, "last_status", lb_status_name(disable->last_status));
    json_object_set_new(json, "failing", lb_truth_json(was_failing(disable)));
    json_object_set_new(json, "failing_on", lb_strings_json(disable->failing_on));
    json_object_set_new(json, "owners", lb_strings_json(disable->owners));
    json_t *reasons = lb_json_list(json, "retry"), *evidence = lb_json_list(json, "evidence");
    for (LbRetry retry = 0; retry < LB_RETRY_END; retry++) {
        if (!disable->retry[retry])
            continue;
        lb_json_add_text(reasons, lb_retry_name(retry));
        lb_json_add_text(evidence, disable->retry[retry]);
    }
    if (tried)
        json_object_update_new(json, lb_disable_outcome_json(disable));
    return json;
}

typedef struct {
    const char *name; /* NULL for the rows that have none */
    GArray *rows;     /* their positions */
} Group;

static void free_group(void *data)
{
    g_array_unref(((Group *)data)->rows);
    g_free(data);
}

static void add_to_group(GPtrArray *groups, GHashTable *index, const char *key, const char *name,
                         guint row)
{
    Group *group = g_hash_table_lookup(index, key);
    if (!group) {
        group = g_new(Group, 1);
        *group = (Group){name, g_array_new(false, false, sizeof row)};
        g_hash_table_insert(index, g_strdup(key), group);
        g_ptr_array_add(groups, group);
    }
    g_array_append_val(group->rows, row);
}

static int compare_groups(const void *a, const void *b)
{
    const Group *left = *(Group *const *)a, *right = *(Group *const *)b;
    if (!left->name || !right->name)
        return LB_ORDER(!left->name, !right->name);
    int larger = LB_ORDER(right->rows->len, left->rows->len);
    return larger ? larger : strcmp(left->name, right->name);
}

/* Tests by name; trackers and lanes with the largest first. */
static GPtrArray *group_rows(const LbDisables *disables)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func(free_group);
    g_autoptr(GHashTable) index = lb_table_new(NULL);
    for (guint row = 0; row < disables->rows->len; row++) {
        const LbDisable *disable = disables->rows->pdata[row];
        const LbTracker *tracker = disable->tracker;
        const char *written = disable->citation->tracker;
        if (disables->grouping == LB_BY_TEST) {
            add_to_group(groups, index, disable->test, disable->test, row);
        } else if (disables->grouping == LB_BY_TRACKER) {
            g_autofree char *key =
                tracker ? g_strjoin(" ", tracker->id, tracker->project, NULL) : g_strdup(written);
            add_to_group(groups, index, key ? key : "", written, row);
        } else if (!disable->lanes->len) {
            add_to_group(groups, index, "", NULL, row);
        } else {
            LB_EACH (const char, lane, disable->lanes)
                add_to_group(groups, index, lane, lane, row);
        }
    }
    if (disables->grouping != LB_BY_TEST)
        g_ptr_array_sort(groups, compare_groups);
    return groups;
}

static json_t *disables_json(const void *data)
{
    const LbDisables *disables = data;
    json_t *json = json_pack("{s:s, s:[], s:[], s:o}", "build", disables->build, "disables",
                             "groups", "not_checked", lb_strings_json(disables->unchecked));
    LB_EACH (const LbDisable, disable, disables->rows)
        json_array_append_new(lb_json_list(json, "disables"), row_json(disable, disables->tried));
    g_autoptr(GPtrArray) groups = group_rows(disables);
    LB_EACH (const Group, group, groups) {
        json_t *rows = json_array();
        for (guint i = 0; i < group->rows->len; i++)
            json_array_append_new(rows, json_integer(g_array_index(group->rows, guint, i)));
        json_array_append_new(lb_json_list(json, "groups"),
                              json_pack("{s:s?, s:o}", "name", group->name, "rows", rows));
    }
    return json;
}

char *lb_disable_outcome_words(const LbDisable *disable)
{
    g_autoptr(LbStrings) parts = lb_strings_new();
    if (disable->becomes)
        lb_strings_printf(parts, "narrow it to '%s'", disable->becomes);
    else if (disable->lifted)
        lb_strings_add(parts, "remove it");
    lb_strings_add(parts, disable->left);
    return parts->len ? lb_strings_join(parts, "; ", 0) : NULL;
}

static void add_names(LbStrings *parts, const char *words, const LbStrings *names)
{
    g_autofree char *list = lb_strings_join(names, ", ", 6);
    if (*list)
        lb_strings_printf(parts, "%s %s", words, list);
}

char *lb_disable_facts(const LbDisable *disable)
{
    g_autoptr(LbStrings) parts = lb_strings_new();
    add_names(parts, "on", disable->lanes);
    add_names(parts, "perhaps on", disable->unknown_lanes);
    lb_strings_add(parts, parts->len ? NULL : "on no known lane");
    lb_strings_add(parts, disable->intended ? "intended" : NULL);
    if (disable->citation->age_days >= 0)
        lb_strings_printf(parts, "%s old", lb_count(disable->citation->age_days, "day").text);
    if (disable->last_executed.name)
        lb_strings_printf(parts, "last executed in %s", disable->last_executed.name);
    else if (disable->lanes->len)
        lb_strings_add(parts, "executed there in no stored build");
    add_names(parts, "last seen failing on", disable->failing_on);
    lb_strings_add(parts, was_failing(disable) == LB_FALSE ? "last seen passing" : NULL);
    add_names(parts, "owned by", disable->owners);
    return lb_strings_join(parts, "; ", 0);
}

static void add_row(LbDocument *document, const LbDisable *disable, LbDisableGrouping grouping)
{
    const LbCitation *at = disable->citation;
    g_autofree char *facts = lb_disable_facts(disable);
    g_autofree char *outcome = lb_disable_outcome_words(disable);
    lb_item(document, 0, LB_PLAIN, grouping == LB_BY_TEST ? NULL : disable->test,
            "%s: %s, at %s:%d", at->directive, at->expression, at->file, at->line);
    lb_item(document, 1, LB_FAINT, NULL, "%s", facts);
    if (at->reason)
        lb_item(document, 1, LB_FAINT, "reason", "%s", at->reason);
    else if (at->tracker && grouping != LB_BY_TRACKER)
        lb_item(document, 1, LB_FAINT, "tracker", "%s", at->tracker);
    for (LbRetry retry = 0; retry < LB_RETRY_END; retry++)
        if (disable->retry[retry])
            lb_item(document, 1, LB_GOOD, "retry", "%s", disable->retry[retry]);
    if (outcome)
        lb_item(document, 1, LB_GOOD, "after the trial", "%s", outcome);
}

static void add_group(LbDocument *document, const LbDisables *disables, const Group *group)
{
    const char *none = disables->grouping == LB_BY_LANE ? "On no known lane" : "No tracker";
    size_t shown = lb_document_shown(document, group->rows->len, MOST_PER_GROUP);
    lb_heading(document, LB_PLAIN, "%s (%s)", group->name ? group->name : none,
               lb_count(group->rows->len, "disable").text);
    for (size_t i = 0; i < shown; i++)
        add_row(document, disables->rows->pdata[g_array_index(group->rows, guint, i)],
                disables->grouping);
    if (shown < group->rows->len)
        lb_item(document, 0, LB_FAINT, NULL, "and %s more, which --all lists",
                lb_number((int64_t)(group->rows->len - shown)).text);
}

static void disables_layout(LbDocument *document, const void *data)
{
    const LbDisables *disables = data;
    int64_t tests = 0, retries = 0, shown = 0, hidden = 0;
    const char *previous = NULL;
    LB_EACH (const LbDisable, disable, disables->rows) {
        tests += !lb_same(previous, disable->test);
        retries += lb_disable_is_worth_retrying(disable);
        previous = disable->test;
    }
    if (disables->retry_only)
        lb_heading(document, LB_PLAIN, "%s: %s of %s worth trying again", disables->build,
                   lb_number(retries).text, lb_count((int64_t)disables->total, "disable").text);
    else
        lb_heading(document, LB_PLAIN, "%s: %s in %s; %s worth trying again", disables->build,
                   lb_count(disables->rows->len, "disable").text, lb_count(tests, "test").text,
                   lb_number(retries).text);
    g_autoptr(GPtrArray) groups = group_rows(disables);
    LB_EACH (const Group, group, groups) {
        if (document->all || !group->name || shown++ < MOST_GROUPS)
            add_group(document, disables, group);
        else
            hidden++;
    }
    if (hidden)
        lb_paragraph(document, LB_FAINT, "--all lists %s more.", lb_count(hidden, "group").text);
    if (disables->unchecked->len)
        lb_heading(document, LB_FAINT, "Not checked");
    lb_lines(document, 0, LB_FAINT, disables->unchecked, disables->unchecked->len);
    if (retries && !disables->tried)
        lb_paragraph(document, LB_PLAIN,
                     "For a trial, run litboard disables with --retry --tests DIR --format patch.");
}

static void sheet(LbDocument *document, json_t *json)
{
    lb_table_start(document, "test,directive,expression,file,line,lanes,reason,tracker,age_days,"
                             "last_executed,failing,owners,retry");
    LB_EACH_JSON (row, json_object_get(json, "disables")) {
        lb_cells_of(document, row,
                    "test,directive,expression,file,line,lanes,reason,tracker,age_days");
        lb_cells_of(document, json_object_get(row, "last_executed"), "build");
        lb_cells_of(document, row, "failing,owners,retry");
    }
    lb_table_end(document);
}

const LbForm lb_disables_form = {.json = disables_json,
                                 .layout = disables_layout,
                                 .sheet = sheet,
                                 .free = (GDestroyNotify)lb_disables_free};
