#include "audit/features/features.h"

static void free_feature(void *data)
{
    LbFeature *feature = data;
    g_free(feature->name);
    g_array_unref(feature->needs);
    g_free(feature->has);
    g_free(feature->exercised);
    g_free(feature);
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
    bool whole, guarded; /* it was exercised by a test that needs it, or that only guards on it */
    bool failing;        /* such a test ran and did not pass */
    bool open;           /* one may have exercised it */
} Evidence;

static void weigh_build_only(const LbWindow *window, const LbColumn *column, size_t index,
                             LbFeature *feature, Evidence *evidence)
{
    if (lb_describes_device(window->history->config, feature->name)) {
        feature->has[index] = LB_FALSE;
    } else if (lb_column_has(window, column, feature->name) != LB_FALSE) {
        /* Compiling may be all that a tool or a target is there for. */
        for (size_t i = 0; i < feature->needs->len; i++)
            evidence->open |=
                lb_cell_ran(column->cells[g_array_index(feature->needs, LbNeed, i).test]);
    }
}

static void weigh_column(LbWindow *window, const LbColumn *column, size_t index, LbFeature *feature,
                         Evidence *evidence)
{
    LbTruth has = lb_column_has(window, column, feature->name);
    bool may_be_unlisted = has == LB_FALSE && lb_only_guards_need(feature) &&
                           !lb_column_knows_family(column, feature->name);
    feature->has[index] = may_be_unlisted ? LB_UNKNOWN : has;
    if (column->run->mode == LB_MODE_BUILD_ONLY) {
        weigh_build_only(window, column, index, feature, evidence);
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
        LbTruth had = lb_column_met(window, column, need, feature->name);
        if (had == LB_FALSE && feature->has[index] == LB_UNKNOWN)
            had = LB_UNKNOWN;
        bool passed = lb_cell_passed_cleanly(cell);
        bool exercised = lb_column_exercised(window, column, need, feature->name);
        feature->exercised[index] += exercised;
        evidence->guarded |= exercised && need.kind == LB_NEED_GUARD;
        evidence->whole |= exercised && need.kind != LB_NEED_GUARD;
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

static void apply_config(GPtrArray *features, GHashTable *needs, const LbConfig *config)
{
    g_autoptr(GPtrArray) sections = lb_config_sections(config, "feature");
    LB_EACH (const LbSection, section, sections) {
        g_autofree char *name = lb_configured_feature(needs, config, section);
        g_auto(GStrv) globs = lb_setting_list(section, "tests");
        const GArray *needers = g_hash_table_lookup(needs, name);
        LB_EACH (LbFeature, feature, features) {
            if (!lb_same(feature->name, name) && !(needers->len && feature->needs == needers))
                continue;
            feature->required |= lb_setting_flag(section, "required");
            feature->needs_known |= *globs != NULL;
        }
    }
}

GPtrArray *lb_features(LbWindow *window)
{
    const LbHistory *history = window->history;
    g_autofree const GPtrArray **clauses = g_new0(const GPtrArray *, history->test_count);
    LB_EACH_TEST (test, window->tests)
        clauses[test] = lb_clauses_of(window, test);
    g_autoptr(GHashTable) needs = lb_needs(window, window->tests, history->facts, clauses);
    g_autoptr(GPtrArray) names = lb_sorted_keys(needs);
    GPtrArray *features = g_ptr_array_new_with_free_func(free_feature);
    LB_EACH (const char, name, names) {
        LbFeature feature = {.name = g_strdup(name),
                             .capability =
                                 lb_capability_of(lb_config_capabilities(history->config), name),
                             .echo = lb_is_echo(name, g_hash_table_lookup(needs, name)),
                             .needs = g_array_ref(g_hash_table_lookup(needs, name)),
                             .has = g_new0(LbTruth, window->columns->len + 1),
                             .exercised = g_new0(int64_t, window->columns->len + 1)};
        g_ptr_array_add(features, g_memdup2(&feature, sizeof feature));
    }
    apply_config(features, needs, history->config);
    LB_EACH (LbFeature, feature, features)
        judge(window, feature);
    return features;
}

const char *lb_feature_short_name(const LbConfig *config, const char *feature)
{
    const char *capability = lb_capability_of(lb_config_capabilities(config), feature);
    if (capability)
        return capability;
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
