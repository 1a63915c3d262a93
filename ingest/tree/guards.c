#include "ingest/tree/guards.h"

#include "core/base/strings.h"
#include "core/base/text.h"
#include "ingest/io/decode.h"
#include "ingest/tree/checks.h"

enum { MOST_INCLUDES = 500, MOST_SUPPLIED_CHECKS = 64 };

typedef struct {
    char *path;
    LbCSource *source;
    GPtrArray *checks;
    LbStrings *includes;
} File;

struct LbGuardFinder {
    char *root;
    const LbConfig *config;
    GPtrArray *rules;
    GHashTable *included; /* by path, each File that some test includes */
};

/* What one test uses of the files that it includes. */
typedef struct {
    const char *text;        /* the test's own, comments and all */
    GPtrArray *files;        /* its own comes first */
    LbStrings *flags;        /* the macros that its RUN lines define */
    GHashTable *words;       /* of the definitions that it reaches */
    GHashTable *definitions; /* those */
} Use;

static void free_file(File *file)
{
    g_free(file->path);
    g_ptr_array_unref(file->checks);
    lb_c_source_free(file->source);
    g_ptr_array_unref(file->includes);
    g_free(file);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(File, free_file)

LbGuardFinder *lb_guard_finder_new(const char *root, const LbConfig *config)
{
    LbGuardFinder *finder = g_new0(LbGuardFinder, 1);
    *finder = (LbGuardFinder){g_strdup(root), config, lb_config_sections(config, "guard"),
                              lb_table_new((GDestroyNotify)free_file)};
    return finder;
}

void lb_guard_finder_free(LbGuardFinder *finder)
{
    g_free(finder->root);
    g_ptr_array_unref(finder->rules);
    g_hash_table_unref(finder->included);
    g_free(finder);
}

static void find_includes(File *file)
{
    static GRegex *include;
    g_autofree char *rooted = g_strconcat("/suite/", file->path, NULL);
    g_autofree char *folder = g_path_get_dirname(rooted);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(lb_regex(&include, "#[ \\t]*include[ \\t]*\"([^\"\\n]+)\""), file->source->code,
                  0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *target = g_canonicalize_filename(name, folder);
        /* Only the suite's own files are followed. */
        const char *inside = *name == '/' ? NULL : lb_text_after(target, "/suite/");
        if (inside)
            lb_strings_add(file->includes, inside);
    }
}

static File *file_new(const LbGuardFinder *finder, const char *path, const char *text)
{
    File *file = g_new(File, 1);
    LbCSource *source = lb_c_source_new(text);
    *file = (File){g_strdup(path), source, lb_find_checks(source, finder->rules, finder->config),
                   lb_strings_new()};
    find_includes(file);
    return file;
}

static File *included_file(LbGuardFinder *finder, const char *path)
{
    File *file = g_hash_table_lookup(finder->included, path);
    if (file)
        return file;
    g_autofree char *full = g_build_filename(finder->root, path, NULL);
    g_autofree char *text =
        g_file_test(full, G_FILE_TEST_IS_REGULAR) ? lb_read_text_file(full, NULL) : NULL;
    file = file_new(finder, path, text ? text : "");
    g_hash_table_insert(finder->included, g_strdup(path), file);
    return file;
}

static void read_flags(Use *use)
{
    static GRegex *flag;
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(lb_regex(&flag, "[\\s{][-/]D ?(\\w+)(?:=(?:\\w+::)*(\\w+))?"), use->text, 0,
                       &match);
         g_match_info_matches(match); g_match_info_next(match, NULL))
        for (int group = 1; group < g_match_info_get_match_count(match); group++)
            g_ptr_array_add(use->flags, g_match_info_fetch(match, group));
}

static bool is_compiled(const Use *use, const LbDefinition *definition)
{
    if (!definition->macro || lb_strings_have(use->flags, definition->macro))
        return true;
    LB_EACH (const File, file, use->files)
        if (g_hash_table_contains(file->source->by_name, definition->macro))
            return true;
    return false;
}

static void reach_words(Use *use, const GPtrArray *words, GPtrArray *pending)
{
    LB_EACH (char, word, words)
        if (g_hash_table_add(use->words, word))
            g_ptr_array_add(pending, word);
}

static void reach(Use *use, const LbDefinition *definition, GPtrArray *pending)
{
    if (g_hash_table_add(use->definitions, (void *)definition))
        reach_words(use, definition->words, pending);
}

/* All of the test's own text counts, and from there whatever is named. */
static void follow_names(Use *use)
{
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    read_flags(use);
    reach_words(use, use->flags, pending);
    LB_EACH (const File, file, use->files)
        LB_EACH (const LbDefinition, definition, file->source->definitions)
            if (file == use->files->pdata[0] || (!definition->name && is_compiled(use, definition)))
                reach(use, definition, pending);
    LB_EACH (const char, word, pending)
        LB_EACH (const File, file, use->files)
            LB_EACH (const LbDefinition, definition,
                     g_hash_table_lookup(file->source->by_name, word))
                if (is_compiled(use, definition))
                    reach(use, definition, pending);
}

static bool is_reached(const Use *use, const LbCheck *check)
{
    return g_hash_table_contains(use->definitions, check->definition) &&
           (!check->type || g_hash_table_contains(use->words, check->type));
}

static void add_guard(LbTreeTest *test, GHashTable *features, const char *feature, const File *file,
                      int line)
{
    if (feature && g_hash_table_add(features, g_strdup(feature)))
        lb_test_add_guard(test, feature, file->path, line);
}

static LbStrings *supplied_features(const Use *use, const LbCheck *check)
{
    LbStrings *features = lb_strings_new();
    LB_EACH (const File, file, use->files) {
        /* A -D flag stands in a comment. */
        bool is_own = file == use->files->pdata[0];
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(check->supplier, is_own ? use->text : file->source->code, 0, &match);
             g_match_info_matches(match); g_match_info_next(match, NULL)) {
            int start;
            g_match_info_fetch_pos(match, 0, &start, NULL);
            g_autofree char *feature = lb_check_feature(check->rule, match);
            if (g_hash_table_contains(use->definitions, lb_c_definition_at(file->source, start)))
                lb_strings_add(features, feature);
        }
    }
    return features;
}

static void add_guards(LbTreeTest *test, const Use *use)
{
    g_autoptr(GHashTable) features = lb_table_new(NULL);
    LB_EACH (const LbGuard, guard, test->guards)
        g_hash_table_add(features, g_strdup(guard->feature));
    g_autoptr(LbStrings) matched = lb_strings_new();
    LB_EACH (const File, file, use->files)
        LB_EACH (const LbCheck, check, file->checks)
            if (is_reached(use, check))
                lb_strings_add_once(matched, check->rule->name);
    int supplied_checks = 0;
    LB_EACH (const File, file, use->files) {
        LB_EACH (const LbCheck, check, file->checks) {
            const char *with = lb_setting_text(check->rule, "with");
            if (!is_reached(use, check) || (with && !lb_strings_have(matched, with)))
                continue;
            add_guard(test, features, check->feature, file, check->line);
            g_autoptr(LbStrings) supplied =
                check->supplier && supplied_checks++ < MOST_SUPPLIED_CHECKS
                    ? supplied_features(use, check)
                    : NULL;
            LB_EACH (const char, feature, supplied)
                add_guard(test, features, feature, file, check->line);
        }
    }
}

void lb_find_guards(LbGuardFinder *finder, LbTreeTest *test, const char *source)
{
    g_autoptr(File) own = file_new(finder, test->path, source);
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_ptr_array_add(files, own);
    bool has_checks = false;
    LB_EACH (const File, file, files) {
        has_checks |= file->checks->len > 0;
        LB_EACH (const char, path, file->includes) {
            if (lb_same(path, test->path) || files->len >= MOST_INCLUDES)
                continue;
            File *included = included_file(finder, path);
            if (g_ptr_array_find(files, included, NULL))
                continue;
            g_ptr_array_add(files, included);
            lb_test_add_include(test, path);
        }
    }
    if (!has_checks)
        return;
    g_autoptr(LbStrings) flags = lb_strings_new();
    g_autoptr(GHashTable) words = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) definitions = g_hash_table_new(NULL, NULL);
    Use use = {source, files, flags, words, definitions};
    follow_names(&use);
    add_guards(test, &use);
}
