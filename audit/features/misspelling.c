#include "audit/features/misspelling.h"

#include "core/base/text.h"

#include <stdlib.h>

enum { LONGEST_NAME = 80 };

struct LbSpeller {
    const GPtrArray *known;
    GHashTable *variants[2]; /* by the words in their order, and in any */
    /* Places in `known`, by the name and by the name less any one letter. Two names that are a slip
     * apart share one of those. */
    GHashTable *near;
};

/* Digits keep their place and their grouping: "sm-7-5" is not "sm-5-7". */
static char *normalised(const char *name, bool any_order)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_auto(GStrv) words = lb_text_split(lower, "-_");
    size_t numbers = 0;
    LB_EACH_STRING (word, words)
        numbers += g_ascii_isdigit(*word);
    if (any_order && numbers < 2)
        qsort(words, g_strv_length(words), sizeof *words, lb_compare_strings);
    return g_strjoinv(numbers < 2 ? "" : "-", words);
}

static GPtrArray *near_keys(const char *name)
{
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    size_t length = strlen(name);
    g_ptr_array_add(keys, g_strdup(name));
    for (size_t i = 0; length <= LONGEST_NAME && i < length; i++) {
        char *key = g_strdup(name);
        memmove(key + i, key + i + 1, length - i);
        g_ptr_array_add(keys, key);
    }
    return keys;
}

LbSpeller *lb_speller_new(const GPtrArray *known)
{
    LbSpeller *speller = g_new(LbSpeller, 1);
    *speller = (LbSpeller){known,
                           {lb_table_new(NULL), lb_table_new(NULL)},
                           lb_table_new((GDestroyNotify)g_array_unref)};
    for (guint place = known->len; place-- > 0;) {
        char *name = known->pdata[place];
        for (int any_order = 0; any_order < 2; any_order++)
            g_hash_table_insert(speller->variants[any_order], normalised(name, any_order), name);
        g_autoptr(GPtrArray) keys = near_keys(name);
        LB_EACH (const char, key, keys) {
            if (!g_hash_table_contains(speller->near, key))
                g_hash_table_insert(speller->near, g_strdup(key),
                                    g_array_new(false, false, sizeof(guint)));
            g_array_append_val(g_hash_table_lookup(speller->near, key), place);
        }
    }
    return speller;
}

void lb_speller_free(LbSpeller *speller)
{
    g_hash_table_unref(speller->variants[0]);
    g_hash_table_unref(speller->variants[1]);
    g_hash_table_unref(speller->near);
    g_free(speller);
}

const char *lb_speller_variant(const LbSpeller *speller, const char *name)
{
    const char *known = NULL;
    for (int any_order = 0; any_order < 2 && !known; any_order++) {
        g_autofree char *wanted = normalised(name, any_order);
        known = g_hash_table_lookup(speller->variants[any_order], wanted);
    }
    return known;
}

static char *digits_of(const char *name)
{
    char *digits = g_strdup(name), *to = digits;
    for (; *name; name++)
        if (g_ascii_isdigit(*name))
            *to++ = *name;
    *to = '\0';
    return digits;
}

static bool is_slip(const char *name, const char *known)
{
    size_t differing = 0, length = strlen(name);
    for (size_t i = 0; i < length && known[i]; i++)
        differing += name[i] != known[i];
    if (length <= 3 || (strlen(known) == length ? differing != 2 : !differing))
        return false;
    g_autofree char *digits = digits_of(name);
    g_autofree char *known_digits = digits_of(known);
    return lb_same(digits, known_digits) && lb_text_distance(name, known) == 1;
}

const char *lb_speller_slip(const LbSpeller *speller, const char *name, const char *prefix)
{
    g_autoptr(GPtrArray) keys = near_keys(name);
    char *prefixed = g_strconcat(prefix, name, NULL);
    g_ptr_array_add(keys, prefixed);
    guint first = speller->known->len;
    LB_EACH (const char, key, keys) {
        const GArray *places = g_hash_table_lookup(speller->near, key);
        for (guint i = 0; places && i < places->len; i++) {
            guint place = g_array_index(places, guint, i);
            const char *known = speller->known->pdata[place];
            if (place < first && (lb_same(known, prefixed) || is_slip(name, known)))
                first = place;
        }
    }
    return lb_array_at(speller->known, first);
}
