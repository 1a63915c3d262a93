#include "core/config/config.h"

#include "core/base/asset.h"
#include "core/base/date.h"
#include "core/base/glob_index.h"

struct LbConfig {
    LbIni *user, *built_in;
    GHashTable *patterns, *lists; /* of [conventions], by key */
    GHashTable *section_patterns; /* by the section's address */
    GHashTable *renamed_lanes;
    GHashTable *test_globs; /* an LbGlobIndex for each kind that selects tests */
    LbCapabilities *capabilities;
    GPtrArray *cause_rules;
};

typedef enum { TEXT, FLAG, COUNT, NUMBER, PERCENT, DURATION, DATE, PATTERN, GLOBS } Type;

static const struct {
    const char *kinds, *keys;
    Type type;
} schema[] = {
    {"lane feature", "required", FLAG},
    {"lane", "every", DURATION},
    {"lane", "was", TEXT},
    {"lane", "retired", DATE},
    {"feature waiver", "tests", TEXT},
    {"gates lane",
     "max-failures max-regressions max-lost-tests max-flaky max-hollow max-new-xfails min-executed",
     COUNT},
    {"gates lane", "min-pass-rate", PERCENT},
    {"gates", "max-age", DURATION},
    {"audit", "max-disable-age", DURATION},
    {"waiver", "lanes reason tracker rule subject", TEXT},
    {"waiver", "expires", DATE},
    {"accepted", "tests lanes reason tracker", TEXT},
    {"accepted", "date", DATE},
    {"issue", "tests lanes tracker reason", TEXT},
    {"issue", "pattern", PATTERN},
    {"slower", "min-seconds min-ratio", NUMBER},
    {"prune", "keep keep-branches", TEXT},
    {"ingest", "ignore", TEXT},
    {"links", "commit compare source", TEXT},
    {"guard run-marker driver suite cause", "pattern", PATTERN},
    {"cause", "line", TEXT},
    {"cause", "weak", FLAG},
    {"guard", "feature with", TEXT},
    {"capability", "names", TEXT},
    {"capability", "phrases", PATTERN},
    {"run-marker", "runs-if", TEXT},
    {"driver-minimum", "vendor drivers", TEXT},
    {"driver-minimum", "labelled exclusive", FLAG},
    {"conventions",
     "aspect-prefix sub-group-prefix architecture-prefix exclusive conditional-run target-prefix "
     "any-target-prefix usual-features "
     "foreign-backends backend-words",
     TEXT},
    {"conventions", "rerun", TEXT},
    {"conventions", "skip partial-skip not-skip sentinel tracker", PATTERN},
    {"conventions", "implied-build implied-run", PATTERN},
    {"conventions", "stock-skip skip-cause not-a-need extension aspect hang device-lost", PATTERN},
    {"conventions", "target-word no-target address narrower-need", PATTERN},
    {"conventions", "not-a-cause failed-device", PATTERN},
    {"conventions", "backends device-types device-features known-features", GLOBS},
};

static const char named_kinds[] = "lane feature waiver accepted issue capability cause guard "
                                  "run-marker driver driver-minimum suite";

static bool has_word(const char *words, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return !strchr(word, ' ');
    return false;
}

/* With `key` NULL, any row for the kind. */
static bool find_type(const char *kind, const char *key, Type *type)
{
    for (size_t i = 0; i < G_N_ELEMENTS(schema); i++) {
        if (has_word(schema[i].kinds, kind) && (!key || has_word(schema[i].keys, key))) {
            *type = schema[i].type;
            return true;
        }
    }
    return false;
}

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

static bool read_value(Type type, const char *text, double *value, GError **error)
{
    static GRegex *count, *number, *percent;
    g_autofree char *lower = g_ascii_strdown(text, -1);
    int64_t whole = 0;
    if (type == FLAG) {
        whole = has_word("true yes on 1", lower);
        if (!whole && !has_word("false no off 0", lower))
            return lb_fail(error, "'%s' is not true or false", text);
    } else if (type == COUNT) {
        if (!g_regex_match(lb_regex(&count, "^(\\d{1,9}|\\d{1,3}(,\\d{3}){1,2})$"), text, 0, NULL))
            return lb_fail(error, "'%s' is not a whole number", text);
        for (const char *digit = text; *digit; digit++)
            whole = *digit == ',' ? whole : whole * 10 + (*digit - '0');
    } else if (type == NUMBER) {
        *value = g_ascii_strtod(g_strdelimit(lower, ",", '.'), NULL);
        return g_regex_match(lb_regex(&number, "^\\d{1,9}(\\.\\d+|,\\d\\d?)?$"), text, 0, NULL) ||
               lb_fail(error, "'%s' is not a number such as 2 or 1.5", text);
    } else if (type == PERCENT) {
        *value = g_ascii_strtod(g_strdelimit(lower, ",", '.'), NULL);
        if (!g_regex_match(lb_regex(&percent, "^\\d+([.,]\\d+)? ?%?$"), text, 0, NULL) ||
            *value > 100)
            return lb_fail(error, "'%s' is not a percentage", text);
        if (*value > 0 && *value <= 1 && !strchr(text, '%'))
            return lb_fail(error, "'%s' is ambiguous: write a percentage with its %% sign", text);
        return true;
    } else if (type == DURATION && !lb_duration_parse(text, &whole)) {
        return lb_fail(error, "'%s' is not a duration such as 12h, 7d or 2w", text);
    } else if (type == DATE && !lb_date_parse(text, &whole, error)) {
        return false;
    } else if (type == PATTERN) {
        g_autoptr(GRegex) regex = g_regex_new(text, LB_REGEX_FLAGS, 0, error);
        return regex != NULL;
    }
    *value = (double)whole;
    return true;
}

static bool check_required_keys(const LbSection *section, GError **error)
{
    static const struct {
        const char *kind, *key;
    } required[] = {{"waiver", "reason"},         {"waiver", "expires"}, {"accepted", "tests"},
                    {"accepted", "reason"},       {"accepted", "date"},  {"guard", "pattern"},
                    {"run-marker", "pattern"},    {"driver", "pattern"}, {"suite", "pattern"},
                    {"driver-minimum", "drivers"}};
    for (size_t i = 0; i < G_N_ELEMENTS(required); i++)
        if (lb_same(section->kind, required[i].kind) &&
            !lb_filled(lb_setting_text(section, required[i].key)))
            return lb_fail(error, "[%s %s] needs '%s'", section->kind, section->name,
                           required[i].key);
    if (lb_same(section->kind, "issue") && !lb_filled(lb_setting_text(section, "tests")) &&
        !lb_filled(lb_setting_text(section, "pattern")))
        return lb_fail(error, "[issue %s] would explain every failure; give it tests or a pattern",
                       section->name);
    if (!lb_same(section->kind, "waiver"))
        return true;
    LB_EACH_STRING (key, ((const char *const[]){"tests", "lanes", "rule", "subject", NULL})) {
        g_auto(GStrv) values = lb_setting_list(section, key);
        if (*values)
            return true;
    }
    return lb_fail(error,
                   "[waiver %s] would waive everything; give it tests, lanes, rule or subject",
                   section->name);
}

static bool check_driver_minimum(const LbConfig *config, const LbSection *section, int *line,
                                 GError **error)
{
    static GRegex *keyword;
    if (!g_regex_match(lb_regex(&keyword, "^\\w[-\\w]*$"), section->name, 0, NULL))
        return lb_fail(error, "'%s' is not a keyword: use letters, digits, - and _, and no colon",
                       section->name);
    *line = lb_section_find(section, "drivers")->line;
    g_auto(GStrv) drivers = lb_setting_list(section, "drivers");
    LB_EACH_STRING (driver, drivers)
        if (!lb_config_section(config, "driver", driver))
            return lb_fail(error, "there is no [driver %s]", driver);
    return true;
}

static bool check_section(const LbConfig *config, const LbSection *section, int *line,
                          GError **error)
{
    Type type;
    double value;
    *line = section->line;
    if (!find_type(section->kind, NULL, &type))
        return lb_fail(error, "unknown section [%s]", section->kind);
    bool named = has_word(named_kinds, section->kind);
    if (named != lb_filled(section->name) && !lb_same(section->kind, "links"))
        return lb_fail(error, "[%s] %s", section->kind, named ? "needs a name" : "takes no name");
    LB_EACH (const LbSetting, setting, section->settings) {
        *line = setting->line;
        if (!find_type(section->kind, setting->key, &type))
            return lb_fail(error, "unknown key '%s' in [%s]", setting->key, section->kind);
        if (!read_value(type, setting->value, &value, error))
            return false;
    }
    *line = section->line;
    if (!check_required_keys(section, error))
        return false;
    if (lb_same(section->kind, "cause"))
        return lb_cause_rule_check(section, line, error);
    return !lb_same(section->kind, "driver-minimum") ||
           check_driver_minimum(config, section, line, error);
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

static void prepare_lookups(LbConfig *config)
{
    prepare_cause_rules(config);
    LB_EACH_STRING (kind, ((const char *const[]){"waiver", "accepted", "issue", NULL}))
        index_test_globs(config, kind);
    LB_EACH (const LbSetting, setting, lb_ini_find(config->built_in, "conventions", "")->settings) {
        Type type = TEXT;
        const char *value = lb_convention(config, setting->key);
        find_type("conventions", setting->key, &type);
        if (type == PATTERN)
            g_hash_table_insert(config->patterns, g_strdup(setting->key),
                                new_pattern(*value ? value : "(?!)"));
        else if (type == GLOBS)
            g_hash_table_insert(config->lists, g_strdup(setting->key), lb_text_split(value, ";, "));
    }
    LB_EACH_STRING (kind, ((const char *const[]){"guard", "run-marker", "driver", "suite", NULL})) {
        g_autoptr(GPtrArray) sections = lb_config_sections(config, kind);
        LB_EACH (LbSection, section, sections)
            g_hash_table_insert(config->section_patterns, section,
                                new_pattern(lb_setting_text(section, "pattern")));
    }
    g_autoptr(GPtrArray) capabilities = lb_config_sections(config, "capability");
    config->capabilities = lb_capabilities_new(capabilities);
    g_autoptr(GPtrArray) lanes = lb_config_sections(config, "lane");
    LB_EACH (const LbSection, lane, lanes) {
        g_auto(GStrv) former = lb_setting_list(lane, "was");
        LB_EACH_STRING (name, former)
            g_hash_table_insert(config->renamed_lanes, g_strdup(name), lane->name);
    }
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
    LB_EACH (const LbSection, section, config->user->sections) {
        int line;
        if (!check_section(config, section, &line, error)) {
            g_prefix_error(error, "%s:%d: ", path, line);
            return NULL;
        }
    }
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

const char *lb_setting_text(const LbSection *section, const char *key)
{
    const LbSetting *setting = lb_section_find(section, key);
    return setting ? setting->value : NULL;
}

bool lb_setting_flag(const LbSection *section, const char *key)
{
    return lb_setting_number(section, key) > 0;
}

char **lb_setting_list(const LbSection *section, const char *key)
{
    return lb_text_split(lb_setting_text(section, key), ";,");
}

double lb_setting_number(const LbSection *section, const char *key)
{
    const char *text = lb_setting_text(section, key);
    double value = -1;
    Type type;
    if (text && find_type(section->kind, key, &type))
        read_value(type, text, &value, NULL);
    return value;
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
