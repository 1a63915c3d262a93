#include "ingest/tree/test_file.h"

#include "core/base/strings.h"
#include "core/base/text.h"
#include "ingest/io/bounds.h"
#include "ingest/io/decode.h"
#include "ingest/tree/directives.h"
#include "ingest/tree/run_lines.h"
#include "ingest/tree/suspects.h"

#include <sys/stat.h>

static bool has_test_suffix(const char *path, const LbFolderSettings *settings)
{
    LB_EACH (const char, suffix, settings->suffixes)
        if (g_str_has_suffix(path, suffix))
            return true;
    return false;
}

/* What a format such as libc++'s does with a file of this name that has no RUN line. */
static LbProgram implied_program(const LbSuite *suite, const char *path,
                                 const LbFolderSettings *settings)
{
    if (settings->needs_run_lines)
        return LB_PROGRAM_NONE;
    if (lb_convention_finds(suite->config, "implied-build", path))
        return LB_PROGRAM_BUILT;
    return lb_convention_finds(suite->config, "implied-run", path) ? LB_PROGRAM_RUN
                                                                   : LB_PROGRAM_NONE;
}

static gboolean hide_limit(const GMatchInfo *match, GString *result, void *limits)
{
    g_autofree char *name = g_match_info_fetch(match, 0);
    g_string_append(result, lb_strings_have(limits, name) ? "!true" : name);
    return false;
}

/* Under limit_to_features, lit skips a test whose REQUIRES would hold without those features. */
static void add_limit(LbTreeTest *test, const LbFolderSettings *settings)
{
    static GRegex *name;
    g_autoptr(GString) required = g_string_new(NULL);
    LB_EACH (const LbDirective, directive, test->directives)
        if (directive->kind == LB_DIRECTIVE_REQUIRES)
            g_string_append_printf(required, "%s(%s)", required->len ? " && " : "",
                                   directive->expression);
    LbDirective *gate = lb_test_add_directive(test, lb_directive_copy(settings->limit));
    if (!required->len)
        return;
    g_free(gate->expression);
    gate->expression = g_regex_replace_eval(lb_regex(&name, "[-+=.\\w]+"), required->str, -1, 0, 0,
                                            hide_limit, settings->limits, NULL);
    gate->uncertain = strstr(required->str, "{{") != NULL;
}

/* Documents, configs and headers quote RUN lines without being tests. */
static bool could_be_test(const char *path, const char *full)
{
    static GRegex *never;
    struct stat status;
    lb_regex(&never, "(?i)(^|/)(readme|cmakelists|makefile|lit\\.)[^/"
                     "]*$|\\.(md|rst|in|h|hpp|inc|def|orig|rej|pyc)$|~$");
    g_autofree char *bytes = NULL;
    return !g_regex_match(never, path, 0, NULL) && stat(full, &status) == 0 &&
           (size_t)status.st_size < LB_MIB && g_file_get_contents(full, &bytes, NULL, NULL) &&
           strstr(bytes, "RUN:");
}

static void inherit(LbTreeTest *test, const char *path, const LbFolderSettings *settings)
{
    LB_EACH (const LbDirective, gate, settings->gates)
        lb_test_add_directive(test, lb_directive_copy(gate));
    g_autoptr(GPtrArray) features = lb_sorted_keys(settings->features);
    LB_EACH (const char, name, features) {
        LbFeatureEdit edit = GPOINTER_TO_INT(g_hash_table_lookup(settings->features, name));
        lb_test_add_feature(test, name, edit == LB_FOLDER_ADDS || edit == LB_FOLDER_REMOVES,
                            edit >= LB_FOLDER_MAY_REMOVE);
    }
    test->config_digest = g_strdup(settings->digest);
    g_autofree char *file_name = g_path_get_basename(path);
    test->optional = settings->optional || lb_strings_have(settings->maybe_excludes, file_name);
}

void lb_scan_test_file(const LbSuite *suite, const char *path, const LbFolderSettings *settings)
{
    static GRegex *run_comment;
    g_autofree char *full = g_build_filename(suite->root, path, NULL);
    LbProgram implied = implied_program(suite, path, settings);
    bool is_test =
        settings->suffixes ? has_test_suffix(path, settings) : implied != LB_PROGRAM_NONE;
    if (!is_test && !could_be_test(path, full))
        return;
    g_autoptr(GError) error = NULL;
    g_autofree char *source = lb_read_text_file(full, &error);
    if (error && is_test)
        lb_notify(suite->notifier, LB_NOTICE_WARNING, "%s; its directives stay unknown",
                  error->message);
    if (!source ||
        (!is_test && !g_regex_match(lb_regex(&run_comment, "(?m)^\\W{0,8}RUN:"), source, 0, NULL)))
        return;
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    int too_deep = lb_line_of_too_deep_if(lines);
    if (too_deep) {
        lb_notify(suite->notifier, LB_NOTICE_WARNING,
                  "%s:%d: %%if nests deeper than the limit of %d; its directives stay unknown",
                  full, too_deep, LB_DEEPEST_IF);
        return;
    }
    g_autofree char *name = lb_text_line(path);
    LbTreeTest *test = lb_tree_add_test(suite->tree, name);
    if (!test)
        return;
    test->stray = !is_test && settings->suffixes;
    inherit(test, path, settings);
    size_t lines_read = lb_read_directives(test, lines, suite->keywords, suite->config);
    if (test->no_run && implied != LB_PROGRAM_NONE) {
        test->no_run = false;
        test->program = implied;
    }
    if (settings->limits->len)
        add_limit(test, settings);
    lb_find_suspects(test, lines, lines_read, suite->keywords, &suite->tree->vocabulary);
    lb_find_guards(suite->guards, test, source);
}
