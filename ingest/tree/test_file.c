#include "ingest/tree/test_file.h"

#include "core/base/strings.h"
#include "core/base/text.h"
#include "ingest/io/bounds.h"
#include "ingest/io/decode.h"
#include "ingest/tree/directives.h"
#include "ingest/tree/suspects.h"

#include <sys/stat.h>

static bool has_test_suffix(const char *path, const LbFolderSettings *settings)
{
    const char *slash = strrchr(path, '/'), *dot = strrchr(slash ? slash + 1 : path, '.');
    return lb_strings_have(settings->suffixes, dot ? dot : "");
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
    LB_EACH (const char, name, features)
        lb_test_add_feature(test, name, g_hash_table_lookup(settings->features, name) != NULL);
    g_autofree char *file_name = g_path_get_basename(path);
    test->optional = settings->optional || lb_strings_have(settings->maybe_excludes, file_name);
}

void lb_scan_test_file(const LbSuite *suite, const char *path, const LbFolderSettings *settings)
{
    static GRegex *run_comment;
    g_autofree char *full = g_build_filename(suite->root, path, NULL);
    bool is_test = has_test_suffix(path, settings);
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
    g_autofree char *name = lb_text_line(path);
    LbTreeTest *test = lb_tree_add_test(suite->tree, name);
    if (!test)
        return;
    test->stray = !is_test && settings->suffixes;
    inherit(test, path, settings);
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    size_t lines_read = lb_read_directives(test, lines, suite->keywords, suite->config);
    lb_find_suspects(test, lines, lines_read, suite->keywords, &suite->tree->vocabulary);
    lb_find_guards(suite->guards, test, source);
}
