#include "audit/features/features.h"

#include "core/expr/solve.h"
#include "core/model/test_name.h"

typedef struct {
    LbWindow *window;
    GHashTable *features;
    uint32_t test;
} Collector;

static void free_feature(void *data)
{
    LbFeature *feature = data;
    g_free(feature->name);
    g_array_unref(feature->needs);
    g_free(feature->has);
    g_free(feature->exercised);
    g_free(feature);
}

static LbFeature *feature_for(Collector *collector, const char *name)
{
    LbFeature *feature = g_hash_table_lookup(collector->features, name);
    if (feature)
        return feature;
    size_t columns = collector->window->columns->len;
    feature = g_new0(LbFeature, 1);
    *feature = (LbFeature){.name = g_strdup(name),
                           .needs = g_array_new(false, false, sizeof(LbNeed)),
                           .has = g_new0(LbTruth, columns + 1),
                           .exercised = g_new0(int64_t, columns + 1)};
    g_hash_table_insert(collector->features, feature->name, feature);
    return feature;
}

static void add_need(const char *name, LbNeedKind kind, void *data)
{
    Collector *collector = data;
    GArray *needs = feature_for(collector, name)->needs;
    LbNeed *last = needs->len ? &g_array_index(needs, LbNeed, needs->len - 1) : NULL;
    if (last && last->test == collector->test)
        last->kind = MAX(last->kind, kind);
    else
        g_array_append_vals(needs, &(LbNeed){collector->test, kind}, 1);
}

void lb_each_need(LbWindow *window, const LbTreeTest *facts, const GPtrArray *clauses,
                  void (*add)(const char *feature, LbNeedKind kind, void *data), void *data)
{
    LB_EACH (const LbClause, clause, clauses) {
        if (clause->kind != LB_DIRECTIVE_REQUIRES || !clause->expr || clause->uncertain)
            continue;
        GPtrArray *needed = g_hash_table_lookup(window->needed_features, clause->expr);
        if (!needed) {
            needed = lb_needed_features(clause->expr);
            for (guint i = needed->len; i-- > 0;)
                if (lb_convention_finds(window->history->config, "sentinel", needed->pdata[i]))
                    g_ptr_array_remove_index(needed, i);
            g_hash_table_insert(window->needed_features, (void *)clause->expr, needed);
        }
        LB_EACH (const char, name, needed)
            add(name, LB_NEED_REQUIRES, data);
    }
    LB_EACH (const LbGuard, guard, lb_guards_of(facts))
        add(guard->feature, LB_NEED_GUARD, data);
}

/* The config may say "fp64" for "aspect-fp64", as the messages do. */
static LbFeature *configured_feature(Collector *collector, const LbSection *section)
{
    g_autofree char *prefixed = g_strconcat(
        lb_convention(collector->window->history->config, "aspect-prefix"), section->name, NULL);
    bool is_short = !g_hash_table_contains(collector->features, section->name) &&
                    g_hash_table_contains(collector->features, prefixed);
    return feature_for(collector, is_short ? prefixed : section->name);
}

static void apply_config(Collector *collector, const LbSection *section)
{
    LbWindow *window = collector->window;
    LbFeature *feature = configured_feature(collector, section);
    g_auto(GStrv) globs = lb_setting_list(section, "tests");
    feature->required = lb_setting_flag(section, "required");
    feature->needs_known = *globs != NULL;
    g_autoptr(GArray) earlier = g_steal_pointer(&feature->needs);
    feature->needs = g_array_new(false, false, sizeof(LbNeed));
    size_t next = 0;
    LB_EACH_TEST (test, window->tests) {
        collector->test = test;
        if (next < earlier->len && g_array_index(earlier, LbNeed, next).test == test)
            add_need(feature->name, g_array_index(earlier, LbNeed, next++).kind, collector);
        if (lb_name_matches(lb_history_name(window->history, test), globs))
            add_need(feature->name, LB_NEED_CONFIG, collector);
    }
}

bool lb_column_knows_family(const LbColumn *column, const char *feature)
{
    size_t length = strcspn(feature, "-");
    if (!feature[length])
        return true;
    LB_EACH (const LbDevice, device, column->devices) {
        GHashTableIter iterator;
        void *name;
        for (g_hash_table_iter_init(&iterator, device->features);
             g_hash_table_iter_next(&iterator, &name, NULL);)
            if (strncmp(name, feature, length + 1) == 0)
                return true;
    }
    return false;
}

bool lb_only_guards_need(const LbFeature *feature)
{
    for (size_t i = 0; i < feature->needs->len; i++)
        if (g_array_index(feature->needs, LbNeed, i).kind != LB_NEED_GUARD)
            return false;
    return feature->needs->len > 0;
}

typedef struct {
    bool whole, guarded, failing, open;
} Evidence;

static void weigh_column(LbWindow *window, const LbColumn *column, size_t index, LbFeature *feature,
                         Evidence *evidence)
{
    LbTruth has = lb_column_has(window, column, feature->name);
    feature->has[index] = has == LB_FALSE && lb_only_guards_need(feature) &&
                                  !lb_column_knows_family(column, feature->name)
                              ? LB_UNKNOWN
                              : has;
    if (column->run->mode == LB_MODE_BUILD_ONLY) {
        feature->has[index] = LB_FALSE;
        return;
    }
    for (size_t i = 0; i < feature->needs->len; i++) {
        LbNeed need = g_array_index(feature->needs, LbNeed, i);
        LbCell cell = column->cells[need.test];
        if (!lb_column_executed(column, need.test)) {
            evidence->open |= has != LB_FALSE && lb_cell_status(cell) != LB_UNRESOLVED &&
                              !lb_trust_shows_skip(&column->entry->trust, cell) &&
                              (!lb_column_has_stand_in(column) || column->run->unnamed_tests);
            continue;
        }
        /* lit would not have run it without what it requires. */
        LbTruth had = need.kind == LB_NEED_REQUIRES
                          ? LB_TRUE
                          : lb_column_had_for(window, column, need.test, feature->name);
        if (had == LB_FALSE && feature->has[index] == LB_UNKNOWN)
            had = LB_UNKNOWN;
        bool passed = lb_cell_passed_cleanly(cell);
        feature->exercised[index] += passed && had == LB_TRUE;
        *(need.kind == LB_NEED_GUARD ? &evidence->guarded : &evidence->whole) |=
            passed && had == LB_TRUE;
        evidence->open |= passed && had == LB_UNKNOWN;
        evidence->failing |= !lb_status_passed(lb_cell_status(cell)) && had != LB_FALSE;
    }
}

/* A lane that is missing or broken may be the one that exercises it. */
static bool stand_in_may_exercise(const LbWindow *window, const LbFeature *feature)
{
    LB_EACH (const LbColumn, column, window->stand_ins) {
        LbTruth has = lb_column_has(window, column, feature->name);
        if (has == LB_TRUE && !feature->needs->len)
            return true;
        for (size_t i = 0; i < feature->needs->len && has != LB_FALSE; i++) {
            uint32_t test = g_array_index(feature->needs, LbNeed, i).test;
            if (!lb_cell_listed(column->cells[test]) || lb_column_executed(column, test))
                return true;
        }
    }
    return false;
}

static void judge(LbWindow *window, LbFeature *feature)
{
    Evidence evidence = {0};
    LbTruth least = LB_TRUE, most = LB_FALSE;
    size_t index = 0;
    LB_EACH (const LbColumn, column, window->columns) {
        weigh_column(window, column, index, feature, &evidence);
        if (column->run->mode != LB_MODE_BUILD_ONLY)
            least = MIN(least, feature->has[index]);
        most = MAX(most, feature->has[index]);
        index++;
    }
    /* Without the tree, only a lane that lacks a feature shows which tests need it. */
    feature->needs_known |=
        window->history->tree_build || (feature->needs->len && least != LB_TRUE);
    feature->only_guards = evidence.guarded && !evidence.whole;
    if (evidence.whole || evidence.guarded)
        feature->state = LB_FEATURE_EXERCISED;
    else if (evidence.open || stand_in_may_exercise(window, feature) || !window->columns->len)
        feature->state = LB_FEATURE_UNKNOWN;
    else if (most == LB_FALSE || (feature->needs->len && feature->needs_known))
        feature->state = LB_FEATURE_NEVER;
    feature->only_failing = feature->state == LB_FEATURE_NEVER && evidence.failing;
}

GPtrArray *lb_features(LbWindow *window)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    Collector collector = {window, by_name, 0};
    LB_EACH_TEST (test, window->tests) {
        collector.test = test;
        lb_each_need(window, window->history->facts[test].test, lb_clauses_of(window, test),
                     add_need, &collector);
    }
    LB_EACH (const LbColumn, column, window->columns) {
        LB_EACH (const LbDevice, device, column->devices) {
            g_autoptr(GPtrArray) names = lb_sorted_keys(device->features);
            LB_EACH (const char, name, names)
                feature_for(&collector, name);
        }
    }
    g_autoptr(GPtrArray) sections = lb_config_sections(window->history->config, "feature");
    LB_EACH (const LbSection, section, sections)
        apply_config(&collector, section);
    GPtrArray *features = g_ptr_array_new_with_free_func(free_feature);
    g_autoptr(GPtrArray) names = lb_sorted_keys(by_name);
    LB_EACH (const char, name, names) {
        g_ptr_array_add(features, g_hash_table_lookup(by_name, name));
        judge(window, g_hash_table_lookup(by_name, name));
    }
    return features;
}

const char *lb_feature_short_name(const LbConfig *config, const char *feature)
{
    const char *rest = lb_text_after(feature, lb_convention(config, "aspect-prefix"));
    return lb_filled(rest) ? rest : feature;
}

const char *lb_feature_state_name(LbFeatureState state)
{
    static const char *const names[] = {"unknown", "never", "exercised"};
    return names[state];
}

const char *lb_feature_caveat(const LbFeature *feature)
{
    if (feature->only_failing)
        return "only failing";
    return feature->only_guards ? "only through guards" : NULL;
}

json_t *lb_feature_json(const LbStrings *lanes, const LbFeature *feature)
{
    json_t *json = json_pack(
        "{s:s, s:s, s:[], s:[], s:o?, s:b, s:s?, s:{}}", "name", feature->name, "state",
        lb_feature_state_name(feature->state), "lanes", "exercised_on", "tests",
        feature->needs->len || feature->needs_known ? json_integer(feature->needs->len) : NULL,
        "required", feature->required, "caveat", lb_feature_caveat(feature), "by_lane");
    for (size_t i = 0; i < lanes->len; i++) {
        const char *lane = lanes->pdata[i];
        if (feature->has[i] == LB_TRUE)
            lb_json_add_text(lb_json_list(json, "lanes"), lane);
        if (feature->exercised[i])
            lb_json_add_text(lb_json_list(json, "exercised_on"), lane);
        json_object_set_new(
            lb_json_child(json, "by_lane"), lane,
            json_pack("{s:o?, s:I}", "has",
                      feature->has[i] == LB_UNKNOWN ? NULL : json_boolean(feature->has[i]),
                      "exercised", (json_int_t)feature->exercised[i]));
    }
    return json;
}
