#include "ingest/tree/test_file.h"

#include "core/base/text.h"
#include "ingest/io/bounds.h"
#include "ingest/io/decode.h"
#include "ingest/tree/directives.h"

#include <sys/stat.h>

static bool has_test_suffix(const char *path, const json_t *settings)
{
    const char *slash = strrchr(path, '/'), *dot = strrchr(slash ? slash + 1 : path, '.');
    return lb_json_has_text(json_object_get(settings, "suffixes"), dot ? dot : "");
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

static void inherit(json_t *test, const json_t *settings)
{
    json_auto_t *directives = json_deep_copy(json_object_get(settings, "gates"));
    if (json_array_size(directives)) {
        json_array_extend(directives, json_object_get(test, "directives"));
        json_object_set(test, "directives", directives);
    }
    if (json_object_get(settings, "features"))
        json_object_set(test, "features", json_object_get(settings, "features"));
    if (lb_json_flag(settings, "optional"))
        lb_json_set_flag(test, "optional", true);
}

void lb_scan_test_file(const LbSuite *suite, const char *path, const json_t *settings)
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
    json_t *test = lb_json_child(lb_json_child(suite->tree, "tests"), name);
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    bool has_run;
    size_t lines_read = lb_read_directives(test, lines, suite->config, &has_run);
    if (!has_run)
        lb_json_set_flag(test, "no_run", true);
    if (!is_test && json_object_get(settings, "suffixes"))
        lb_json_set_flag(test, "stray", true);
    inherit(test, settings);
    lb_find_suspects(test, lines, lines_read, json_object_get(suite->tree, "vocabulary"));
    lb_find_guards(suite->guards, test, name, source);
}
