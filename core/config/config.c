#include "core/config/config.h"

#include "core/base/asset.h"
#include "core/base/glob_index.h"
#include "core/base/text.h"

#define MATCHES_NOTHING "(?!)"

struct LbConfig {
    LbIni *user, *built_in;
    GHashTable *patterns, *lists; /* of [conventions], by key */
    GHashTable *section_patterns; /* by the section's address */
    GHashTable *renamed_lanes;
    GHashTable *test_globs; /* an LbGlobIndex for each kind that selects tests */
    LbCapabilities *capabilities;
    GPtrArray *cause_rules;
};

/* Compiled on first use, since a command needs few of them. */
typedef struct {
    const char *text;
    GRegex *regex;
} Pattern;

static void free_pattern(void *data)
{
    g_clear_pointer(&((Pattern *)data)->regex, g_regex_unref);
    g_free(data);
}

static Pattern *new_pattern(const char *text)
{
    return g_memdup2(&(Pattern){text, NULL}, sizeof(Pattern));
}

static void prepare_cause_rules(LbConfig *config)
{
    g_autoptr(GPtrArray) sections = lb_config_sections(config, "cause");
    LB_EACH (const LbSection, section, sections) {
        LbCauseRule *rule = lb_cause_rule_new(section, lb_setting_flag(section, "weak"),
                                              !lb_ini_find(config->user, "cause", section->name));
        if (rule)
            g_ptr_array_add(config->cause_rules, rule);
    }
}

static void index_test_globs(LbConfig *config, const char *kind)
{
    LbGlobIndex *index = lb_glob_index_new();
    g_autoptr(GPtrArray) sections = lb_config_sections(config, kind);
    for (guint number = 0; number < sections->len; number++) {
        g_auto(GStrv) globs = lb_setting_list(sections->pdata[number], "tests");
        if (!*globs)
            lb_glob_index_add(index, "*", number);
        LB_EACH_STRING (glob, globs)
            lb_glob_index_add(index, glob, number);
    }
    g_hash_table_insert(config->test_globs, g_strdup(kind), index);
}

static void prepare_conventions(LbConfig *config)
{
    const LbSection *conventions = lb_ini_find(config->built_in, "conventions", "");
    LB_EACH (const LbSetting, setting, conventions->settings) {
        const char *value = lb_convention(config, setting->key);
        LbSettingType type = lb_schema_type("conventions", setting->key);
        if (type == LB_TYPE_PATTERN)
            g_hash_table_insert(config->patterns, g_strdup(setting->key),
                                new_pattern(*value ? value : MATCHES_NOTHING));
        else if (type == LB_TYPE_GLOBS)
            g_hash_table_insert(config->lists, g_strdup(setting->key), lb_text_split(value, ";, "));
    }
}

static void prepare_patterns(LbConfig *config, const char *kind)
{
    g_autoptr(GPtrArray) sections = lb_config_sections(config, kind);
    LB_EACH (LbSection, section, sections)
        g_hash_table_insert(config->section_patterns, section,
                            new_pattern(lb_setting_text(section, "pattern")));
}

static void index_former_lanes(LbConfig *config)
{
    g_autoptr(GPtrArray) lanes = lb_config_sections(config, "lane");
    LB_EACH (const LbSection, lane, lanes) {
        g_auto(GStrv) former = lb_setting_list(lane, "was");
        LB_EACH_STRING (name, former)
            g_hash_table_insert(config->renamed_lanes, g_strdup(name), lane->name);
    }
}

static void prepare_lookups(LbConfig *config)
{
    prepare_cause_rules(config);
    prepare_conventions(config);
    index_former_lanes(config);
    LB_EACH_STRING (kind, ((const char *const[]){"waiver", "accepted", "issue", NULL}))
        index_test_globs(config, kind);
    LB_EACH_STRING (kind, ((const char *const[]){"guard", "run-marker", "driver", "suite", NULL}))
        prepare_patterns(config, kind);
    g_autoptr(GPtrArray) capabilities = lb_config_sections(config, "capability");
    config->capabilities = lb_capabilities_new(capabilities);
}

LbConfig *lb_config_new(const char *text, const char *path, GError **error)
{
    g_autoptr(LbIni) user = lb_ini_parse(text ? text : "", path, error);
    if (!user)
        return NULL;
    g_autoptr(LbConfig) config = g_new0(LbConfig, 1);
    config->user = g_steal_pointer(&user);
    g_autofree char *built_in =
        g_strconcat(lb_asset("conventions.ini"), lb_asset("causes.ini"), NULL);
    config->built_in = lb_ini_parse(built_in, "the built-in config", NULL);
    config->test_globs = lb_table_new((GDestroyNotify)lb_glob_index_free);
    config->cause_rules = g_ptr_array_new_with_free_func((GDestroyNotify)lb_cause_rule_free);
    config->patterns = lb_table_new(free_pattern);
    config->section_patterns = g_hash_table_new_full(NULL, NULL, NULL, free_pattern);
    config->lists = lb_table_new((GDestroyNotify)g_strfreev);
    config->renamed_lanes = lb_table_new(NULL);
    if (!lb_schema_check(config->user, config->built_in, path, error))
        return NULL;
    prepare_lookups(config);
    return g_steal_pointer(&config);
}

void lb_config_free(LbConfig *config)
{
    if (!config)
        return;
    lb_ini_free(config->user);
    lb_ini_free(config->built_in);
    g_hash_table_unref(config->test_globs);
    g_ptr_array_unref(config->cause_rules);
    g_hash_table_unref(config->patterns);
    g_hash_table_unref(config->section_patterns);
    g_hash_table_unref(config->lists);
    g_hash_table_unref(config->renamed_lanes);
    g_clear_pointer(&config->capabilities, lb_capabilities_free);
    g_free(config);
}

GPtrArray *lb_config_sections(const LbConfig *config, const char *kind)
{
    GPtrArray *sections = g_ptr_array_new();
    LB_EACH (LbSection, section, g_hash_table_lookup(config->user->by_kind, kind))
        g_ptr_array_add(sections, section);
    LB_EACH (LbSection, section, g_hash_table_lookup(config->built_in->by_kind, kind))
        if (!lb_ini_find(config->user, kind, section->name))
            g_ptr_array_add(sections, section);
    return sections;
}

void lb_config_find_by_test(const LbConfig *config, const char *kind, const char *text,
                            GArray *numbers)
{
    lb_glob_index_find(g_hash_table_lookup(config->test_globs, kind), text, numbers);
}

const LbSection *lb_config_section(const LbConfig *config, const char *kind, const char *name)
{
    const LbSection *own = lb_ini_find(config->user, kind, name);
    return own ? own : lb_ini_find(config->built_in, kind, name);
}

const char *lb_config_text(const LbConfig *config, const char *kind, const char *key)
{
    const char *own = lb_setting_text(lb_ini_find(config->user, kind, ""), key);
    return own ? own : lb_setting_text(lb_ini_find(config->built_in, kind, ""), key);
}

const char *lb_convention(const LbConfig *config, const char *key)
{
    return lb_config_text(config, "conventions", key);
}

const GRegex *lb_convention_pattern(const LbConfig *config, const char *key)
{
    Pattern *pattern = g_hash_table_lookup(config->patterns, key);
    return lb_regex(&pattern->regex, pattern->text);
}

bool lb_convention_finds(const LbConfig *config, const char *key, const char *text)
{
    return g_regex_match(lb_convention_pattern(config, key), text, 0, NULL);
}

bool lb_convention_lists(const LbConfig *config, const char *key, const char *name)
{
    LB_EACH_STRING (glob, g_hash_table_lookup(config->lists, key))
        if (g_pattern_match_simple(glob, name))
            return true;
    return false;
}

const char *lb_config_lane_name(const LbConfig *config, const char *lane)
{
    const char *current = g_hash_table_lookup(config->renamed_lanes, lane);
    return current ? current : lane;
}

char **lb_setting_lanes(const LbConfig *config, const LbSection *section)
{
    char **lanes = lb_setting_list(section, "lanes");
    for (char **lane = lanes; *lane; lane++) {
        g_autofree char *written = *lane;
        *lane = g_strdup(lb_config_lane_name(config, written));
    }
    return lanes;
}

const GRegex *lb_config_pattern(const LbConfig *config, const LbSection *section)
{
    Pattern *pattern = g_hash_table_lookup(config->section_patterns, section);
    return lb_regex(&pattern->regex, pattern->text);
}

const LbCapabilities *lb_config_capabilities(const LbConfig *config)
{
    return config->capabilities;
}

const GPtrArray *lb_config_cause_rules(const LbConfig *config)
{
    return config->cause_rules;
}
