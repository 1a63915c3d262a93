#include "ingest/tree/guards.h"

#include "core/base/strings.h"
#include "core/base/text.h"
#include "ingest/io/decode.h"

enum { MOST_INCLUDES = 500 };

struct LbGuardFinder {
    char *root;
    const LbConfig *config;
    GPtrArray *rules;
    LbTree *files; /* each file read so far, with only its own guards and includes */
};

LbGuardFinder *lb_guard_finder_new(const char *root, const LbConfig *config)
{
    LbGuardFinder *finder = g_new0(LbGuardFinder, 1);
    *finder = (LbGuardFinder){g_strdup(root), config, lb_config_sections(config, "guard"),
                              lb_tree_new("", root)};
    return finder;
}

void lb_guard_finder_free(LbGuardFinder *finder)
{
    g_free(finder->root);
    g_ptr_array_unref(finder->rules);
    lb_tree_free(finder->files);
    g_free(finder);
}

static char *comment_end(char *start)
{
    if (start[1] == '/')
        return strchrnul(start, '\n');
    char *close = strstr(start + 2, "*/");
    return close ? close + 2 : start + strlen(start);
}

static void blank_comments(char *code)
{
    for (char *at = code; (at = strpbrk(at, "/\"'"));) {
        char *end = at + 1;
        if (*at != '/') {
            while (*end && *end != *at && *end != '\n')
                end += *end == '\\' && end[1] ? 2 : 1;
            end += *end != '\0';
        } else if (*end == '/' || *end == '*') {
            end = comment_end(at);
            for (; at < end; at++)
                *at = *at == '\n' ? '\n' : ' ';
        }
        at = end;
    }
}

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
static bool skips_nothing(const char *code, int start)
{
    static GRegex *only_prints;
    enum { LONGEST_STATEMENT = 400 };
    int first = start;
    while (first > 0 && start - first < LONGEST_STATEMENT && !strchr(";{}", code[first - 1]))
        first--;
    g_autofree char *before = g_strndup(code + first, (size_t)(start - first));
    g_autofree char *after = g_strndup(code + start, LONGEST_STATEMENT);
    lb_regex(&only_prints, "^[^;{]*\\)\\s*(?:\\{\\s*(?:std::)?cout[^;{}]*;\\s*\\}|(?:std::)?cout[^;"
                           "{}]*;)(?!\\s*else)");
    return strstr(before, "assert") || strstr(before, "ASSERT") || strstr(before, "cout") ||
           g_regex_match(only_prints, after, 0, NULL) || is_argument(before);
}

static void find_own_guards(const LbGuardFinder *finder, LbTreeTest *file, const char *code)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    LB_EACH (const LbSection, rule, finder->rules) {
        const char *template = lb_setting_text(rule, "feature");
        g_autoptr(GMatchInfo) match = NULL;
        int line = 1, counted = 0, start;
        for (g_regex_match(lb_config_pattern(finder->config, rule), code, 0, &match);
             g_match_info_matches(match); g_match_info_next(match, NULL)) {
            g_match_info_fetch_pos(match, 0, &start, NULL);
            for (; counted < start; counted++)
                line += code[counted] == '\n';
            if (!g_hash_table_add(taken, GINT_TO_POINTER(start)) || !template ||
                skips_nothing(code, start))
                continue;
            g_autofree char *feature = g_match_info_expand_references(match, template, NULL);
            if (lb_filled(feature) && g_utf8_validate(feature, -1, NULL))
                lb_test_add_guard(file, feature, file->path, line);
        }
    }
}

static void find_includes(LbTreeTest *file, const char *code)
{
    static GRegex *include;
    g_autofree char *rooted = g_strconcat("/suite/", file->path, NULL);
    g_autofree char *folder = g_path_get_dirname(rooted);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(lb_regex(&include, "#[ \\t]*include[ \\t]*\"([^\"\\n]+)\""), code, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *target = g_canonicalize_filename(name, folder);
        /* Only the suite's own files are followed. */
        const char *inside = *name == '/' ? NULL : lb_text_after(target, "/suite/");
        if (inside)
            lb_test_add_include(file, inside);
    }
}

static char *read_included(const LbGuardFinder *finder, const char *path)
{
    g_autofree char *full = g_build_filename(finder->root, path, NULL);
    return g_file_test(full, G_FILE_TEST_IS_REGULAR) ? lb_read_text_file(full, NULL) : NULL;
}

/* `source` is the file's text if it is at hand. */
static const LbTreeTest *read_file(LbGuardFinder *finder, const char *path, const char *source)
{
    LbTreeTest *file = lb_tree_find(finder->files, path);
    if (file)
        return file;
    file = lb_tree_add_test(finder->files, path);
    g_autofree char *code = source ? g_strdup(source) : read_included(finder, path);
    if (code) {
        blank_comments(code);
        find_own_guards(finder, file, code);
        find_includes(file, code);
    }
    return file;
}

void lb_find_guards(LbGuardFinder *finder, LbTreeTest *test, const char *source)
{
    g_autoptr(GPtrArray) reached = lb_strings_new();
    g_autoptr(GHashTable) features = g_hash_table_new(g_str_hash, g_str_equal);
    lb_strings_add_once(reached, test->path);
    LB_EACH (const char, path, reached) {
        bool is_own = lb_same(path, test->path);
        const LbTreeTest *file = read_file(finder, path, is_own ? source : NULL);
        if (!is_own)
            lb_test_add_include(test, path);
        LB_EACH (const LbGuard, guard, file->guards)
            if (g_hash_table_add(features, guard->feature))
                lb_test_add_guard(test, guard->feature, guard->file, guard->line);
        LB_EACH (const char, included, file->includes)
            if (reached->len < MOST_INCLUDES)
                lb_strings_add_once(reached, included);
    }
}
