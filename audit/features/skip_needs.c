#include "audit/features/skip_needs.h"

#include "core/model/run_devices.h"
#include "core/model/skip_reason.h"

struct LbSkipNeeds {
    GHashTable *by_reason; /* arrays of Mention */
    GHashTable *by_test;   /* arrays of LbSkipNeed */
    GHashTable *listed;    /* the features that some lane lists */
};

/* How sure it is that a word of a skip means a feature. */
typedef enum {
    CERTAIN,    /* a capability or an extension */
    IDENTIFIER, /* a lane's feature, unless this lane has it */
    PLAIN_WORD, /* a lane's feature such as "linux", if this lane is known to lack it */
} Certainty;

typedef struct {
    const char *feature;
    Certainty certainty;
} Mention;

const char *lb_feature_key(const LbConfig *config, const char *feature)
{
    const char *capability = lb_capability_of(lb_config_capabilities(config), feature);
    return capability ? capability : feature;
}

static void mention(GPtrArray *mentions, const LbConfig *config, const char *feature,
                    Certainty certainty)
{
    LB_EACH (const Mention, earlier, mentions)
        if (lb_same(lb_feature_key(config, earlier->feature), lb_feature_key(config, feature)))
            return;
    g_ptr_array_add(mentions,
                    g_memdup2(&(Mention){g_intern_string(feature), certainty}, sizeof(Mention)));
}

static bool is_plain_word(const char *word)
{
    return strspn(word + 1, "abcdefghijklmnopqrstuvwxyz") == strlen(word + 1);
}

static void read_word(const LbSkipNeeds *needs, const LbConfig *config, const char *word,
                      GPtrArray *mentions)
{
    g_autofree char *aspect = g_strconcat(lb_convention(config, "aspect-prefix"), word, NULL);
    bool plain = is_plain_word(word);
    const char *capability = lb_capability_of(lb_config_capabilities(config), word);
    if (!plain && (capability || lb_convention_finds(config, "extension", word)))
        mention(mentions, config, word, CERTAIN);
    else if (g_hash_table_contains(needs->listed, word) && !capability)
        mention(mentions, config, word, plain ? PLAIN_WORD : IDENTIFIER);
    else if (!plain && g_hash_table_contains(needs->listed, aspect))
        mention(mentions, config, aspect, IDENTIFIER);
}

static GPtrArray *read_reason(const LbSkipNeeds *needs, const LbConfig *config, const char *said)
{
    GPtrArray *mentions = g_ptr_array_new_with_free_func(g_free);
    if (lb_skip_reason_read(said, NULL) != LB_SKIP_OWN_WORDS ||
        lb_convention_finds(config, "not-a-need", said))
        return mentions;
    g_autofree char *reason = g_regex_replace_literal(
        lb_convention_pattern(config, "narrower-need"), said, -1, 0, "_", 0, NULL);
    if (!reason)
        return mentions;
    g_auto(GStrv) aspect = lb_regex_groups(lb_convention_pattern(config, "aspect"), reason);
    g_autofree char *short_name = aspect ? g_strjoinv("", aspect + 1) : NULL;
    g_autofree char *name = g_strconcat(lb_convention(config, "aspect-prefix"), short_name, NULL);
    if (lb_filled(short_name))
        mention(mentions, config, name, CERTAIN);
    /* A dot or a slash keeps a file's name in one piece, which then matches nothing. */
    g_auto(GStrv) words = lb_text_split(reason, " \t,;:()[]{}<>'\"`=!?|&");
    for (char **word = words; *word; word++) {
        if (g_str_has_suffix(*word, "."))
            (*word)[strlen(*word) - 1] = '\0';
        if (**word && !strchr(*word, '/'))
            read_word(needs, config, strrchr(*word, '.') ? strrchr(*word, '.') + 1 : *word,
                      mentions);
    }
    g_autoptr(GPtrArray) phrased = g_ptr_array_new();
    lb_capabilities_phrased(lb_config_capabilities(config), reason, phrased);
    LB_EACH (const char, capability, phrased)
        mention(mentions, config, capability, CERTAIN);
    return mentions;
}

static GPtrArray *find_lacks(const LbSkipNeeds *needs, const LbHistory *history,
                             const LbColumn *column, uint32_t test)
{
    LbCell cell = column->cells[test];
    void *reason = GUINT_TO_POINTER(column->details[test].reason);
    if (!reason || !(lb_cell_unsupported(cell) || lb_cell_hollow(cell)))
        return NULL;
    if (!g_hash_table_contains(needs->by_reason, reason))
        g_hash_table_insert(needs->by_reason, reason,
                            read_reason(needs, history->config,
                                        lb_store_text(history->store, GPOINTER_TO_UINT(reason))));
    GPtrArray *features = NULL;
    LB_EACH (const Mention, one, g_hash_table_lookup(needs->by_reason, reason)) {
        LbTruth has = lb_devices_have(column->devices, one->feature);
        if ((one->certainty == IDENTIFIER && has == LB_TRUE) ||
            (one->certainty == PLAIN_WORD && has != LB_FALSE))
            continue;
        features = features ? features : g_ptr_array_new();
        g_ptr_array_add(features, (void *)one->feature);
    }
    return features;
}

static void add_need(LbSkipNeeds *needs, const LbConfig *config, uint32_t test, LbSkipNeed need)
{
    GPtrArray *list = lb_array_in(needs->by_test, GUINT_TO_POINTER(test), g_free);
    LB_EACH (LbSkipNeed, known, list) {
        if (lb_same(lb_feature_key(config, known->feature), lb_feature_key(config, need.feature))) {
            known->printed |= need.printed;
            return;
        }
    }
    g_ptr_array_add(list, g_memdup2(&need, sizeof need));
}

static void show(LbColumn *column, const LbConfig *config, const char *feature, LbTruth has)
{
    g_hash_table_insert(column->shown, (void *)lb_feature_key(config, feature),
                        GINT_TO_POINTER(has));
}

static void read_column(LbSkipNeeds *needs, const LbHistory *history, LbColumn *column)
{
    for (uint32_t test = 1; test < history->test_count; test++) {
        g_autoptr(GPtrArray) features = find_lacks(needs, history, column, test);
        LB_EACH (const char, feature, features) {
            add_need(needs, history->config, test,
                     (LbSkipNeed){feature, lb_cell_hollow(column->cells[test])});
            show(column, history->config, feature, LB_FALSE);
        }
    }
}

/* One pass of a test that needs it outweighs skips, which may be for only a part of it. */
static void read_passes(const LbSkipNeeds *needs, const LbConfig *config, LbColumn *column)
{
    GHashTableIter tests;
    void *key, *list;
    for (g_hash_table_iter_init(&tests, needs->by_test);
         g_hash_table_iter_next(&tests, &key, &list);) {
        uint32_t test = GPOINTER_TO_UINT(key);
        bool passed =
            lb_column_executed(column, test) && lb_cell_passed_cleanly(column->cells[test]);
        LB_EACH (const LbSkipNeed, need, passed ? list : NULL)
            if (!need->printed)
                show(column, config, need->feature, LB_TRUE);
    }
}

LbSkipNeeds *lb_skip_needs_new(const LbWindow *window)
{
    LbSkipNeeds *needs = g_new(LbSkipNeeds, 1);
    *needs = (LbSkipNeeds){lb_array_table(), lb_array_table(),
                           g_hash_table_new(g_str_hash, g_str_equal)};
    LB_EACH (const LbColumn, column, window->all_columns) {
        LB_EACH (const LbDevice, device, column->devices) {
            g_autoptr(GPtrArray) names = lb_sorted_keys(device->features);
            LB_EACH (char, name, names)
                g_hash_table_add(needs->listed, name);
        }
    }
    LB_EACH (LbColumn, column, window->all_columns)
        read_column(needs, window->history, column);
    LB_EACH (LbColumn, column, window->all_columns)
        read_passes(needs, window->history->config, column);
    return needs;
}

void lb_skip_needs_free(LbSkipNeeds *needs)
{
    g_hash_table_unref(needs->by_reason);
    g_hash_table_unref(needs->by_test);
    g_hash_table_unref(needs->listed);
    g_free(needs);
}

const GPtrArray *lb_skip_needs_of(const LbWindow *window, uint32_t test)
{
    return g_hash_table_lookup(window->skip_needs->by_test, GUINT_TO_POINTER(test));
}

GPtrArray *lb_skip_lacks(const LbWindow *window, const LbColumn *column, uint32_t test)
{
    return find_lacks(window->skip_needs, window->history, column, test);
}
