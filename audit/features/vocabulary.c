#include "audit/features/vocabulary.h"

#include "audit/features/misspelling.h"

typedef struct {
    LbNameKind kind;
    const char *suggestion;
} Verdict;

struct LbVocabulary {
    const LbConfig *config;
    GHashTable *defined;
    char **usual; /* right spellings, which need not be defined here */
    GPtrArray *sorted, *devices;
    GPtrArray *prefixes, *mentioned; /* the trees' own strings */
    bool computed, configured, has_complete_list;
    GHashTable *verdicts;
    GHashTable *families; /* the known names, up to their first hyphen */
    LbSpeller *speller;   /* made when a name is first in doubt */
};

static char *family_of(const char *name)
{
    return g_strndup(name, strcspn(name, "-") + 1);
}

static void define(LbVocabulary *vocabulary, const char *name)
{
    g_hash_table_add(vocabulary->defined, g_strdup(name));
}

static void add_devices(LbVocabulary *vocabulary, const GPtrArray *devices)
{
    LB_EACH (LbDevice, device, devices) {
        g_autoptr(GPtrArray) names = lb_sorted_keys(device->features);
        LB_EACH (const char, name, names)
            define(vocabulary, name);
        vocabulary->has_complete_list |= device->complete;
        g_ptr_array_add(vocabulary->devices, device);
    }
}

static void add_column(LbVocabulary *vocabulary, const LbColumn *column)
{
    add_devices(vocabulary, column->devices);
    g_autoptr(GPtrArray) names = lb_sorted_keys(column->proofs);
    LB_EACH (const char, name, names)
        if (GPOINTER_TO_INT(g_hash_table_lookup(column->proofs, name)) != LB_FALSE)
            define(vocabulary, name);
}

static void add_convention(LbVocabulary *vocabulary, const char *key)
{
    g_auto(GStrv) names = lb_text_split(lb_convention(vocabulary->config, key), ";, ");
    LB_EACH_STRING (name, names)
        if (!strchr(name, '*'))
            define(vocabulary, name);
}

static void add_tree(LbVocabulary *vocabulary, const LbTree *tree)
{
    const LbTreeWords *words = &tree->vocabulary;
    LB_EACH (const char, name, words->defined)
        define(vocabulary, name);
    g_ptr_array_extend(vocabulary->prefixes, words->prefixes, NULL, NULL);
    g_ptr_array_extend(vocabulary->mentioned, words->mentioned, NULL, NULL);
    vocabulary->computed |= words->computed || !tree->configured;
    vocabulary->configured |= tree->configured;
}

LbVocabulary *lb_vocabulary_new(const LbWindow *window, const GPtrArray *devices)
{
    const LbHistory *history = window->history;
    LbVocabulary *vocabulary = g_new0(LbVocabulary, 1);
    *vocabulary = (LbVocabulary){.config = history->config,
                                 .defined = lb_table_new(NULL),
                                 .devices = g_ptr_array_new(),
                                 .prefixes = g_ptr_array_new(),
                                 .mentioned = g_ptr_array_new(),
                                 .verdicts = lb_table_new(g_free),
                                 .families = lb_table_new(NULL)};
    add_devices(vocabulary, devices);
    LB_EACH (const LbColumn, column, window->stand_ins)
        add_devices(vocabulary, column->devices);
    LB_EACH (const LbColumn, column, window->columns)
        add_column(vocabulary, column);
    LB_EACH (const LbTree, tree, history->trees)
        add_tree(vocabulary, tree);
    g_autoptr(GPtrArray) sections = lb_config_sections(history->config, "feature");
    LB_EACH (const LbSection, section, sections)
        define(vocabulary, section->name);
    add_convention(vocabulary, "backends");
    add_convention(vocabulary, "device-types");
    /* A config that computes its names may spell the usual ones its own way: Windows, Linux. */
    if (!vocabulary->computed || vocabulary->has_complete_list)
        add_convention(vocabulary, "known-features");
    vocabulary->sorted = lb_sorted_keys(vocabulary->defined);
    vocabulary->usual = lb_text_split(lb_convention(history->config, "usual-features"), ";, ");
    LB_EACH_STRING (name, vocabulary->usual)
        g_ptr_array_add(vocabulary->sorted, (void *)name);
    LB_EACH (const char, name, vocabulary->sorted)
        g_hash_table_add(vocabulary->families, family_of(name));
    return vocabulary;
}

void lb_vocabulary_free(LbVocabulary *vocabulary)
{
    g_hash_table_unref(vocabulary->defined);
    g_hash_table_unref(vocabulary->verdicts);
    g_hash_table_unref(vocabulary->families);
    g_clear_pointer(&vocabulary->speller, lb_speller_free);
    g_ptr_array_unref(vocabulary->sorted);
    g_ptr_array_unref(vocabulary->devices);
    g_ptr_array_unref(vocabulary->prefixes);
    g_ptr_array_unref(vocabulary->mentioned);
    g_strfreev(vocabulary->usual);
    g_free(vocabulary);
}

/* In a long name of a family that the config computes, a slip is likelier than a sibling. But
 * sm_90a and sm_90 both exist, as do a singular and its plural. */
static bool is_sure_slip(const char *name, const char *known)
{
    enum { SHORTEST = 9 };
    return strlen(name) >= SHORTEST && strchr(name, '-') && lb_text_distance(name, known) == 1 &&
           !g_str_has_prefix(name, known) && !g_str_has_prefix(known, name);
}

static bool is_computed(const LbVocabulary *vocabulary, const char *name)
{
    LB_EACH (const char, prefix, vocabulary->prefixes)
        if (g_str_has_prefix(name, prefix))
            return true;
    /* A config may compute a feature from any of its strings, or from the end of one. */
    LB_EACH (const char, word, vocabulary->computed ? vocabulary->mentioned : NULL)
        if (g_str_has_suffix(word, name) &&
            (lb_same(word, name) || word[strlen(word) - strlen(name) - 1] == '_'))
            return true;
    return lb_convention_lists(vocabulary->config, "known-features", name);
}

static bool is_absent_device(const LbVocabulary *vocabulary, const char *name)
{
    if (!lb_convention_lists(vocabulary->config, "device-features", name))
        return false;
    g_autofree char *family = family_of(name);
    return vocabulary->computed || g_hash_table_contains(vocabulary->families, family);
}

static Verdict judge(LbVocabulary *vocabulary, const char *name)
{
    if (g_hash_table_contains(vocabulary->defined, name))
        return (Verdict){LB_NAME_KNOWN, NULL};
    if (lb_convention_finds(vocabulary->config, "sentinel", name))
        return (Verdict){LB_NAME_SENTINEL, NULL};
    bool is_usual = g_strv_contains((const char *const *)vocabulary->usual, name);
    if (!vocabulary->speller)
        vocabulary->speller = lb_speller_new(vocabulary->sorted);
    const char *prefix = lb_convention(vocabulary->config, "aspect-prefix");
    const char *variant = is_usual ? NULL : lb_speller_variant(vocabulary->speller, name),
               *slip = is_usual ? NULL : lb_speller_slip(vocabulary->speller, name, prefix);
    if (variant || (slip && is_sure_slip(name, slip)))
        return (Verdict){LB_NAME_MISSPELT, variant ? variant : slip};
    if (is_computed(vocabulary, name) || (!slip && is_absent_device(vocabulary, name)))
        return (Verdict){LB_NAME_KNOWN, NULL};
    return (Verdict){LB_NAME_UNDEFINED, slip};
}

LbNameKind lb_vocabulary_judge(LbVocabulary *vocabulary, const char *name, const char **suggestion)
{
    Verdict *verdict = g_hash_table_lookup(vocabulary->verdicts, name);
    if (!verdict) {
        verdict = g_new(Verdict, 1);
        *verdict = judge(vocabulary, name);
        g_hash_table_insert(vocabulary->verdicts, g_strdup(name), verdict);
    }
    if (suggestion)
        *suggestion = verdict->suggestion;
    return verdict->kind;
}

LbNameKind lb_vocabulary_judge_atom(LbVocabulary *vocabulary, const LbExpr *atom,
                                    const char **suggestion)
{
    return atom->pattern ? LB_NAME_KNOWN : lb_vocabulary_judge(vocabulary, atom->name, suggestion);
}

bool lb_vocabulary_is_whole(const LbVocabulary *vocabulary)
{
    return vocabulary->configured && !vocabulary->computed;
}

bool lb_vocabulary_suspects_slip(LbVocabulary *vocabulary, const char *name)
{
    /* Short names, and those with numbers, have siblings: sse3 and ssse3, sm_90 and sm_90a. */
    enum { SHORTEST = 5 };
    const char *meant;
    return vocabulary->has_complete_list && strlen(name) >= SHORTEST &&
           !strpbrk(name, G_CSET_DIGITS) &&
           lb_vocabulary_judge(vocabulary, name, &meant) == LB_NAME_UNDEFINED && meant;
}

bool lb_vocabulary_is_informed(const LbVocabulary *vocabulary)
{
    return vocabulary->configured || vocabulary->devices->len;
}

bool lb_vocabulary_seen_together(const LbVocabulary *vocabulary, const char *a, const char *b)
{
    LB_EACH (const LbDevice, device, vocabulary->devices)
        if (lb_device_has(device, a) == LB_TRUE && lb_device_has(device, b) == LB_TRUE)
            return true;
    return false;
}
