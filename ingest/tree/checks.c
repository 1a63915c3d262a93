#include "ingest/tree/checks.h"

#include "core/base/text.h"

enum { LONGEST_STATEMENT = 400 };

/* Whether the innermost open bracket of a statement's start belongs to a call. */
static bool is_argument(char *before)
{
    static GRegex *callee;
    int depth = 0;
    for (char *at = before + strlen(before); at-- > before;) {
        depth += (*at == ')') - (*at == '(');
        if (depth < 0) {
            *at = '\0';
            return g_regex_match(
                lb_regex(&callee,
                         "\\b(?!(?:if|while|return|constexpr|\\w*(?i:skip)\\w*)\\b)\\w+\\s*$"),
                before, 0, NULL);
        }
    }
    return false;
}

/* A check that is asserted, passed on as an option, or whose branch only prints, skips nothing. */
static bool skips_nothing(const char *code, int start, bool may_be_argument)
{
    static GRegex *only_prints;
    int first = start;
    while (first > 0 && start - first < LONGEST_STATEMENT && !strchr(";{}", code[first - 1]))
        first--;
    g_autofree char *before = g_strndup(code + first, (size_t)(start - first));
    g_autofree char *after = g_strndup(code + start, LONGEST_STATEMENT);
    lb_regex(&only_prints, "^[^;{]*\\)\\s*(?:\\{\\s*(?:std::)?cout[^;{}]*;\\s*\\}|(?:std::)?cout[^;"
                           "{}]*;)(?!\\s*else)");
    return strstr(before, "assert") || strstr(before, "ASSERT") || strstr(before, "cout") ||
           g_regex_match(only_prints, after, 0, NULL) || (!may_be_argument && is_argument(before));
}

static char *type_condition(const char *code, int start)
{
    static GRegex *condition;
    int first = MAX(start - LONGEST_STATEMENT, 0);
    g_autofree char *before = g_strndup(code + first, (size_t)(start - first));
    lb_regex(&condition, "(?<!!|!std::)\\bis_same(?:_v)?<\\s*(?|[\\w:]+,\\s*(?:\\w+::)*([a-z]+)|"
                         "(?:\\w+::)*([a-z]+),\\s*\\w+)\\s*>[^;{}|]*(?:\\{[^;{}|]*)?$");
    g_auto(GStrv) parts = lb_regex_groups(condition, before);
    return parts ? g_strdup(parts[1]) : NULL;
}

/* NULL unless `word` is a parameter of the macro being defined, or itself looks like a macro. */
static char *supplier_pattern(const char *code, const LbDefinition *definition, int start,
                              const char *word)
{
    static GRegex *header, *capitals;
    int first = MAX(start - 4 * LONGEST_STATEMENT, definition->start);
    g_autofree char *before = g_strndup(code + first, (size_t)(start - first));
    g_auto(GStrv) macro = lb_regex_groups(
        lb_regex(&header, "#\\s*define\\s+(\\w+)\\(([^()]*)\\)(?:.*\\\\\\r?\\n)*+.*\\z"), before);
    g_auto(GStrv) parameters = lb_text_split(macro ? macro[2] : "", ", \\\r\n");
    for (int i = 0; macro && parameters[i]; i++)
        if (lb_same(parameters[i], word))
            return g_strdup_printf("(?<!define )\\b%s\\s*\\((?:(?:[^,()]|\\([^()]*\\))*+,){%d}"
                                   "\\s*([a-z]\\w*)\\s*[,)]",
                                   macro[1], i);
    if (!g_regex_match(lb_regex(&capitals, "^[A-Z]\\w*$"), word, 0, NULL))
        return NULL;
    return g_strdup_printf("(?:#\\s*define\\s+%s\\s+|-D%s=)([a-z]\\w*)", word, word);
}

char *lb_check_feature(const LbSection *rule, const GMatchInfo *match)
{
    const char *template = lb_setting_text(rule, "feature");
    g_autofree char *feature =
        template ? g_match_info_expand_references(match, template, NULL) : NULL;
    return lb_filled(feature) && g_utf8_validate(feature, -1, NULL) ? g_steal_pointer(&feature)
                                                                    : NULL;
}

static LbCheck *check_new(const LbCSource *source, const LbSection *rule, const GMatchInfo *match,
                          int line)
{
    int start, name_start = 0;
    g_match_info_fetch_pos(match, 0, &start, NULL);
    g_match_info_fetch_pos(match, 1, &name_start, NULL);
    LbCheck *check = g_new(LbCheck, 1);
    *check = (LbCheck){.rule = rule,
                       .definition = lb_c_definition_at(source, start),
                       .line = line,
                       .type = type_condition(source->code, start)};
    /* Only a name after "::" can be a macro's; one in quotes is what it says. */
    g_autofree char *name =
        name_start > 0 && source->code[name_start - 1] == ':' ? g_match_info_fetch(match, 1) : NULL;
    g_autofree char *pattern =
        name ? supplier_pattern(source->code, check->definition, start, name) : NULL;
    if (pattern)
        check->supplier = g_regex_new(pattern, LB_REGEX_FLAGS, 0, NULL);
    else
        check->feature = lb_check_feature(rule, match);
    return check;
}

static void free_check(void *data)
{
    LbCheck *check = data;
    g_free(check->feature);
    g_clear_pointer(&check->supplier, g_regex_unref);
    g_free(check->type);
    g_free(check);
}

GPtrArray *lb_find_checks(const LbCSource *source, const GPtrArray *rules, const LbConfig *config)
{
    const char *code = source->code;
    GPtrArray *checks = g_ptr_array_new_with_free_func(free_check);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    LB_EACH (const LbSection, rule, rules) {
        g_autoptr(GMatchInfo) match = NULL;
        int line = 1, counted = 0, start;
        for (g_regex_match(lb_config_pattern(config, rule), code, 0, &match);
             g_match_info_matches(match); g_match_info_next(match, NULL)) {
            g_match_info_fetch_pos(match, 0, &start, NULL);
            for (; counted < start; counted++)
                line += code[counted] == '\n';
            if (code[start] && g_hash_table_add(taken, GINT_TO_POINTER(start)) &&
                !skips_nothing(code, start, lb_setting_text(rule, "with") != NULL))
                g_ptr_array_add(checks, check_new(source, rule, match, line));
        }
    }
    return checks;
}
