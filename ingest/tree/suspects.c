#include "ingest/tree/suspects.h"

#include "core/base/text.h"
#include "core/expr/expr.h"

static void add_suspect(LbTreeTest *test, LbSuspectKind kind, const char *word, size_t index,
                        const char *line)
{
    g_autofree char *plain = g_strstrip(lb_text_line(line));
    g_autofree char *text = lb_text_shorten(plain, 120);
    lb_test_add_suspect(test, kind, word, (int)index + 1, text);
}

static bool reads_as_expressions(const char *value)
{
    g_auto(GStrv) items = lb_text_split(value, ",");
    LB_EACH_STRING (item, items) {
        g_autoptr(LbExpr) expr = lb_expr_parse(item, NULL);
        if ((!expr && !lb_same(item, "*")) || g_str_has_suffix(item, "."))
            return false;
    }
    return *items;
}

/* Prose is spared: what follows the word must read as that directive's value. */
static bool is_near_miss(const char *word, bool has_colon, const char *value, const char *keyword)
{
    g_autofree char *upper = g_ascii_strup(word, -1);
    bool is_run = lb_same(keyword, "RUN"), in_capitals = lb_same(word, upper);
    size_t distance = lb_text_distance(upper, keyword);
    if (distance > (in_capitals && has_colon && !is_run ? 1U : 0U) || (!has_colon && !in_capitals))
        return false;
    if (is_run)
        return *value == '%' || strstr(value, " %s") || strstr(value, " %t");
    return reads_as_expressions(value);
}

static void check_ignored_line(LbTreeTest *test, size_t index, const char *line)
{
    static GRegex *shape;
    g_auto(GStrv) parts = lb_regex_groups(
        lb_regex(
            &shape,
            "^\\s*(?://+|#+|;+|/"
            "?\\*+|--|!|(?=RUN %))\\s*([RrUuXx][A-Za-z]{2,12})(\\s*[:;]|\\s)\\s*(\\S.*?)\\s*$"),
        line);
    if (!parts)
        return;
    bool has_colon = strpbrk(parts[2], ":;") != NULL;
    if (lb_same(parts[1], "RUNx") && has_colon) {
        add_suspect(test, LB_SUSPECT_PARKED, "RUNx:", index, line);
        return;
    }
    LB_EACH_STRING (keyword,
                    ((const char *const[]){"RUN", "REQUIRES", "UNSUPPORTED", "XFAIL", NULL})) {
        if (is_near_miss(parts[1], has_colon, parts[3], keyword)) {
            g_autofree char *word = g_strconcat(parts[1], has_colon ? parts[2] : "", NULL);
            add_suspect(test, LB_SUSPECT_IGNORED, word, index, line);
        }
    }
}

/* Only where the config defines a sibling, since substitutions can come from anywhere. */
static void check_placeholders(LbTreeTest *test, size_t index, const char *line,
                               const LbTreeWords *vocabulary)
{
    static GRegex *placeholder;
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(lb_regex(&placeholder, "%[A-Z][A-Z0-9_]*(_[A-Z]{4,})(?![\\w%])"), line, 0,
                  &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        bool defined = false, has_sibling = false;
        LB_EACH (const char, word, vocabulary->mentioned) {
            defined |= *word == '%' && g_str_has_prefix(parts[0], word);
            has_sibling |= *word == '%' && g_str_has_suffix(word, parts[1]);
        }
        if (has_sibling && !defined)
            add_suspect(test, LB_SUSPECT_UNDEFINED, parts[0], index, line);
    }
}

/* The keyword with the letters that stand right before it, or NULL if there are none. */
static char *glued_word(const char *line, const char *at, const LbKeyword *keyword)
{
    const char *start = at;
    while (start > line && (g_ascii_isalnum(start[-1]) || start[-1] == '_' ||
                            (start[-1] == '-' && start - 1 > line && g_ascii_isalnum(start[-2]))))
        start--;
    return start < at ? g_strndup(start, (size_t)(at - start) + strlen(keyword->text)) : NULL;
}

/* What follows a deliberate END. is meant to be ignored; what follows "BACKEND." is not. */
static void check_end(LbTreeTest *test, char **lines, size_t index, const LbKeywords *keywords)
{
    const LbKeyword *ignored = NULL;
    for (size_t i = index + 1; lines[i] && !ignored; i++)
        ignored = lb_find_keyword(keywords, lines[i], NULL);
    if (!ignored || ignored->role == LB_KEYWORD_END)
        return;
    const char *at = NULL;
    const LbKeyword *end = lb_find_keyword(keywords, lines[index], &at);
    g_autofree char *word = end ? glued_word(lines[index], at, end) : NULL;
    if (word)
        add_suspect(test, LB_SUSPECT_ENDS, word, index, lines[index]);
}

void lb_find_suspects(LbTreeTest *test, char **lines, size_t lines_read, const LbKeywords *keywords,
                      const LbTreeWords *vocabulary)
{
    for (size_t i = 0; i < lines_read; i++) {
        const char *at = NULL;
        const LbKeyword *keyword = lb_find_keyword(keywords, lines[i], &at);
        if (!keyword) {
            check_ignored_line(test, i, lines[i]);
            continue;
        }
        if (keyword->role == LB_KEYWORD_END || keyword->role == LB_KEYWORD_DEFINE)
            continue;
        g_autofree char *word = glued_word(lines[i], at, keyword);
        if (word)
            add_suspect(test, LB_SUSPECT_OBEYED, word, i, lines[i]);
        if (keyword->role == LB_KEYWORD_RUN)
            check_placeholders(test, i, lines[i], vocabulary);
    }
    if (lines_read)
        check_end(test, lines, lines_read - 1, keywords);
}
