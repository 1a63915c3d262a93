#include "core/config/schema.h"

#include "core/base/text.h"
#include "core/config/cause_rules.h"

static const struct {
    const char *kinds, *keys;
    LbSettingType type;
} schema[] = {
    {"lane feature", "required", LB_TYPE_FLAG},
    {"lane", "every", LB_TYPE_DURATION},
    {"lane", "was", LB_TYPE_TEXT},
    {"lane", "retired", LB_TYPE_DATE},
    {"feature waiver", "tests", LB_TYPE_TEXT},
    {"gates lane",
     "max-failures max-regressions max-lost-tests max-flaky max-hollow max-new-xfails min-executed",
     LB_TYPE_COUNT},
    {"gates lane", "min-pass-rate", LB_TYPE_PERCENT},
    {"gates", "max-age", LB_TYPE_DURATION},
    {"audit", "max-disable-age", LB_TYPE_DURATION},
    {"waiver", "lanes reason tracker rule subject", LB_TYPE_TEXT},
    {"waiver", "expires", LB_TYPE_DATE},
    {"accepted", "tests lanes reason tracker", LB_TYPE_TEXT},
    {"accepted", "date", LB_TYPE_DATE},
    {"issue", "tests lanes tracker reason", LB_TYPE_TEXT},
    {"issue", "pattern", LB_TYPE_PATTERN},
    {"slower", "min-seconds min-ratio", LB_TYPE_NUMBER},
    {"prune", "keep keep-branches", LB_TYPE_TEXT},
    {"ingest", "ignore", LB_TYPE_TEXT},
    {"links", "commit compare source", LB_TYPE_TEXT},
    {"guard run-marker driver suite cause", "pattern", LB_TYPE_PATTERN},
    {"cause", "line", LB_TYPE_TEXT},
    {"cause", "weak", LB_TYPE_FLAG},
    {"guard", "feature with", LB_TYPE_TEXT},
    {"capability", "names", LB_TYPE_TEXT},
    {"capability", "phrases", LB_TYPE_PATTERN},
    {"run-marker", "runs-if", LB_TYPE_TEXT},
    {"driver-minimum", "vendor drivers", LB_TYPE_TEXT},
    {"driver-minimum", "labelled exclusive", LB_TYPE_FLAG},
    {"conventions",
     "aspect-prefix sub-group-prefix architecture-prefix exclusive conditional-run target-prefix "
     "any-target-prefix usual-features foreign-backends backend-words rerun",
     LB_TYPE_TEXT},
    {"conventions", "skip partial-skip not-skip sentinel tracker", LB_TYPE_PATTERN},
    {"conventions", "implied-build implied-run", LB_TYPE_PATTERN},
    {"conventions", "stock-skip skip-cause not-a-need extension aspect hang device-lost",
     LB_TYPE_PATTERN},
    {"conventions", "target-word no-target address narrower-need", LB_TYPE_PATTERN},
    {"conventions", "not-a-cause failed-device", LB_TYPE_PATTERN},
    {"conventions", "backends device-types device-features known-features", LB_TYPE_GLOBS},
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

LbSettingType lb_schema_type(const char *kind, const char *key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(schema); i++)
        if (has_word(schema[i].kinds, kind) && (!key || has_word(schema[i].keys, key)))
            return schema[i].type;
    return LB_TYPE_NONE;
}

double lb_setting_number(const LbSection *section, const char *key)
{
    const char *text = lb_setting_text(section, key);
    double value = -1;
    if (text)
        lb_setting_type_read(lb_schema_type(section->kind, key), text, &value, NULL);
    return value;
}

bool lb_setting_flag(const LbSection *section, const char *key)
{
    return lb_setting_number(section, key) > 0;
}

static bool check_required_keys(const LbSection *section, GError **error)
{
    static const struct {
        const char *kinds, *key;
    } required[] = {
        {"accepted", "tests"},
        {"waiver accepted", "reason"},
        {"waiver", "expires"},
        {"accepted", "date"},
        {"guard run-marker driver suite", "pattern"},
        {"driver-minimum", "drivers"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(required); i++)
        if (has_word(required[i].kinds, section->kind) &&
            !lb_filled(lb_setting_text(section, required[i].key)))
            return lb_fail(error, "[%s %s] needs '%s'", section->kind, section->name,
                           required[i].key);
    return true;
}

static bool check_issue(const LbSection *section, GError **error)
{
    if (lb_filled(lb_setting_text(section, "tests")) ||
        lb_filled(lb_setting_text(section, "pattern")))
        return true;
    return lb_fail(error, "[issue %s] would explain every failure; give it tests or a pattern",
                   section->name);
}

static bool check_waiver(const LbSection *section, GError **error)
{
    static const char *const selectors[] = {"tests", "lanes", "rule", "subject", NULL};
    LB_EACH_STRING (key, selectors) {
        g_auto(GStrv) values = lb_setting_list(section, key);
        if (*values)
            return true;
    }
    return lb_fail(error,
                   "[waiver %s] would waive everything; give it tests, lanes, rule or subject",
                   section->name);
}

static bool check_driver_minimum(const LbIni *user, const LbIni *built_in, const LbSection *section,
                                 int *line, GError **error)
{
    static GRegex *keyword;
    if (!g_regex_match(lb_regex(&keyword, "^\\w[-\\w]*$"), section->name, 0, NULL))
        return lb_fail(error, "'%s' is not a keyword: use letters, digits, - and _, and no colon",
                       section->name);
    *line = lb_section_find(section, "drivers")->line;
    g_auto(GStrv) drivers = lb_setting_list(section, "drivers");
    LB_EACH_STRING (driver, drivers)
        if (!lb_ini_find(user, "driver", driver) && !lb_ini_find(built_in, "driver", driver))
            return lb_fail(error, "there is no [driver %s]", driver);
    return true;
}

static bool check_heading(const LbSection *section, GError **error)
{
    if (!lb_schema_type(section->kind, NULL))
        return lb_fail(error, "unknown section [%s]", section->kind);
    bool named = has_word(named_kinds, section->kind);
    if (named != lb_filled(section->name) && !lb_same(section->kind, "links"))
        return lb_fail(error, "[%s] %s", section->kind, named ? "needs a name" : "takes no name");
    return true;
}

static bool check_settings(const LbSection *section, int *line, GError **error)
{
    LB_EACH (const LbSetting, setting, section->settings) {
        LbSettingType type = lb_schema_type(section->kind, setting->key);
        double value;
        *line = setting->line;
        if (!type)
            return lb_fail(error, "unknown key '%s' in [%s]", setting->key, section->kind);
        if (!lb_setting_type_read(type, setting->value, &value, error))
            return false;
    }
    *line = section->line;
    return check_required_keys(section, error);
}

/* `line` starts as the heading's, and ends as the one at fault. */
static bool check_section(const LbIni *user, const LbIni *built_in, const LbSection *section,
                          int *line, GError **error)
{
    if (!check_heading(section, error) || !check_settings(section, line, error))
        return false;
    if (lb_same(section->kind, "issue"))
        return check_issue(section, error);
    if (lb_same(section->kind, "waiver"))
        return check_waiver(section, error);
    if (lb_same(section->kind, "cause"))
        return lb_cause_rule_check(section, line, error);
    if (lb_same(section->kind, "driver-minimum"))
        return check_driver_minimum(user, built_in, section, line, error);
    return true;
}

bool lb_schema_check(const LbIni *user, const LbIni *built_in, const char *path, GError **error)
{
    LB_EACH (const LbSection, section, user->sections) {
        int line = section->line;
        if (!check_section(user, built_in, section, &line, error)) {
            g_prefix_error(error, "%s:%d: ", path, line);
            return false;
        }
    }
    return true;
}
