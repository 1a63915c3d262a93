#include "core/config/capabilities.h"

#include "core/base/text.h"
#include "core/config/ini.h"

typedef struct {
    char *name;
    char **spellings; /* its name among them */
    char *phrases;    /* or NULL */
    GRegex *regex;    /* of those, on first use */
} Section;

struct LbCapabilities {
    GPtrArray *sections;
    GHashTable *by_feature, *spellings; /* what has been asked so far */
};

static void free_section(void *data)
{
    Section *section = data;
    g_free(section->name);
    g_strfreev(section->spellings);
    g_free(section->phrases);
    g_clear_pointer(&section->regex, g_regex_unref);
    g_free(section);
}

LbCapabilities *lb_capabilities_new(const GPtrArray *sections)
{
    LbCapabilities *capabilities = g_new(LbCapabilities, 1);
    *capabilities =
        (LbCapabilities){g_ptr_array_new_with_free_func(free_section), lb_table_new(NULL),
                         lb_table_new((GDestroyNotify)g_ptr_array_unref)};
    LB_EACH (const LbSection, source, sections) {
        g_autofree char *names =
            g_strjoin(" ", source->name, lb_setting_text(source, "names"), NULL);
        Section section = {g_strdup(source->name), lb_text_split(names, ";, "),
                           g_strdup(lb_setting_text(source, "phrases")), NULL};
        g_ptr_array_add(capabilities->sections, g_memdup2(&section, sizeof section));
    }
    return capabilities;
}

void lb_capabilities_free(LbCapabilities *capabilities)
{
    g_ptr_array_unref(capabilities->sections);
    g_hash_table_unref(capabilities->by_feature);
    g_hash_table_unref(capabilities->spellings);
    g_free(capabilities);
}

/* What the glob's "*" stands for in the name; empty if it has none, NULL if it does not match. */
static char *starred_part(const char *glob, const char *name)
{
    const char *star = strchr(glob, '*');
    if (!g_pattern_match_simple(glob, name))
        return NULL;
    size_t length = strlen(name), fixed = strlen(glob) - 1;
    return star && length > fixed ? g_strndup(name + (star - glob), length - fixed) : g_strdup("");
}

static const char *filled_in(const char *glob, const char *part)
{
    g_autofree char *name = lb_text_replace(glob, "*", part);
    return g_intern_string(name);
}

static const char *find_capability(const LbCapabilities *capabilities, const char *feature)
{
    LB_EACH (const Section, section, capabilities->sections) {
        LB_EACH_STRING (spelling, section->spellings) {
            g_autofree char *part = starred_part(spelling, feature);
            if (part)
                return filled_in(section->name, part);
        }
    }
    return NULL;
}

const char *lb_capability_of(const LbCapabilities *capabilities, const char *feature)
{
    if (!g_hash_table_contains(capabilities->by_feature, feature))
        g_hash_table_insert(capabilities->by_feature, g_strdup(feature),
                            (void *)find_capability(capabilities, feature));
    return g_hash_table_lookup(capabilities->by_feature, feature);
}

const GPtrArray *lb_capability_spellings(const LbCapabilities *capabilities, const char *capability)
{
    GPtrArray *spellings = g_hash_table_lookup(capabilities->spellings, capability);
    if (spellings)
        return spellings;
    spellings = g_ptr_array_new();
    LB_EACH (const Section, section, capabilities->sections) {
        g_autofree char *part = starred_part(section->name, capability);
        LB_EACH_STRING (spelling, part ? section->spellings : NULL)
            g_ptr_array_add(spellings, (void *)filled_in(spelling, part));
    }
    g_hash_table_insert(capabilities->spellings, g_strdup(capability), spellings);
    return spellings;
}

void lb_capabilities_phrased(const LbCapabilities *capabilities, const char *text, GPtrArray *found)
{
    LB_EACH (Section, section, capabilities->sections) {
        if (!lb_filled(section->phrases))
            continue;
        if (!section->regex)
            section->regex = g_regex_new(
                section->phrases, G_REGEX_OPTIMIZE | G_REGEX_CASELESS | LB_REGEX_FLAGS, 0, NULL);
        g_auto(GStrv) groups = lb_regex_groups(section->regex, text);
        g_autofree char *part = groups ? g_strjoinv("", groups + 1) : NULL;
        if (part && (*part || !strchr(section->name, '*')))
            g_ptr_array_add(found, (void *)filled_in(section->name, part));
    }
}
