#include "core/base/text.h"
#include "core/expr/expr.h"
#include "ingest/tree/directives.h"

static void add_suspect(json_t *test, const char *kind, const char *word, size_t index,
                        const char *line)
{
    g_autofree char *plain = g_strstrip(lb_text_line(line));
    g_autofree char *text = lb_text_shorten(plain, 120);
    json_array_append_new(lb_json_list(test, "suspects"),
                          json_pack("{s:s, s:s, s:I, s:s}", "kind", kind, "word", word, "line",
                                    (json_int_t)index + 1, "text", text));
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

static void check_ignored_line(json_t *test, size_t index, const char *line)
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
        add_suspect(test, "parked", "RUNx:", index, line);
        return;
    }
    LB_EACH_STRING (keyword,
                    ((const char *const[]){"RUN", "REQUIRES", "UNSUPPORTED", "XFAIL", NULL})) {
        if (is_near_miss(parts[1], has_colon, parts[3], keyword)) {
            g_autofree char *word = g_strconcat(parts[1], has_colon ? parts[2] : "", NULL);
            add_suspect(test, "ignored", word, index, line);
        }
    }
}

/* Only where the config defines a sibling, since substitutions can come from anywhere. */
static void check_placeholders(json_t *test, size_t index, const char *line,
                               const json_t *vocabulary)
{
    static GRegex *placeholder;
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(lb_regex(&placeholder, "%[A-Z][A-Z0-9_]*(_[A-Z]{4,})(?![\\w%])"), line, 0,
                  &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        bool defined = false, has_sibling = false;
        LB_EACH_JSON (mention, json_object_get(vocabulary, "mentioned")) {
            const char *word = json_string_value(mention);
            defined |= *word == '%' && g_str_has_prefix(parts[0], word);
            has_sibling |= *word == '%' && g_str_has_suffix(word, parts[1]);
        }
        if (has_sibling && !defined)
            add_suspect(test, "undefined", parts[0], index, line);
    }
}

static char *glued_word(const char *line, const char *at, const char *keyword)
{
    const char *start = at;
    while (start > line && (g_ascii_isalnum(start[-1]) || start[-1] == '_' ||
                            (start[-1] == '-' && start - 1 > line && g_ascii_isalnum(start[-2]))))
        start--;
    return start < at ? g_strndup(start, (size_t)(at - start) + strlen(keyword)) : NULL;
}

void lb_find_suspects(json_t *test, char **lines, size_t lines_read, const json_t *vocabulary)
{
    for (size_t i = 0; lines[i]; i++) {
        const char *keyword, *at = lb_find_keyword(lines[i], &keyword);
        if (!at) {
            if (i < lines_read)
                check_ignored_line(test, i, lines[i]);
            continue;
        }
        bool is_end = lb_same(keyword, "END.");
        if (i >= lines_read) {
            /* What follows a deliberate END. is meant to be ignored; what follows "BACKEND." is
             * not. */
            const char *last = lines[lines_read - 1], *end = lb_find_keyword(last, &keyword);
            g_autofree char *word = end && !is_end ? glued_word(last, end, keyword) : NULL;
            if (word)
                add_suspect(test, "ends", word, lines_read - 1, last);
            return;
        }
        g_autofree char *word =
            is_end || strstr(keyword, "DEFINE") ? NULL : glued_word(lines[i], at, keyword);
        if (word)
            add_suspect(test, "obeyed", word, i, lines[i]);
        if (lb_same(keyword, "RUN:"))
            check_placeholders(test, i, lines[i], vocabulary);
    }
}
