#include "ingest/tree/git.h"

#include "core/base/text.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const settings[] = {
    /* A tree's own git config may name programs. Our questions run none once these are off,
     * with external diffs, text conversion and every transport. */
    "core.fsmonitor=false",
    "core.hooksPath=/dev/null",
    "log.showSignature=false",
    /* Nor may a user's preferences change what is shown. */
    "core.quotePath=false",
    "diff.renameLimit=4000",
    "i18n.logOutputEncoding=UTF-8",
    "log.follow=false",
    "log.showRoot=true",
    NULL,
};

static char **make_environment(void)
{
    char **environment = g_get_environ();
    /* A partial clone fetches what it lacks. Only newer gits know the second way to stop that. */
    environment = g_environ_setenv(environment, "GIT_ALLOW_PROTOCOL", "none", true);
    environment = g_environ_setenv(environment, "GIT_NO_LAZY_FETCH", "1", true);
    /* Its warnings are read. */
    environment = g_environ_setenv(environment, "LC_ALL", "C", true);
    /* Hooks get GIT_DIR alone, with which git takes any folder for the top of the work tree. */
    if (!g_environ_getenv(environment, "GIT_WORK_TREE"))
        environment = g_environ_unsetenv(environment, "GIT_DIR");
    return environment;
}

static char **make_command(const char *const *arguments)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add(words, "git");
    g_strv_builder_add(words, "--no-pager");
    LB_EACH_STRING (setting, settings) {
        g_strv_builder_add(words, "-c");
        g_strv_builder_add(words, setting);
    }
    LB_EACH_STRING (argument, arguments)
        g_strv_builder_add(words, argument);
    return g_strv_builder_end(words);
}

static bool succeeded(int status)
{
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

char *lb_git_run(const char *folder, const char *const *arguments, bool *complete)
{
    g_auto(GStrv) command = make_command(arguments);
    g_auto(GStrv) environment = make_environment();
    g_autofree char *output = NULL;
    g_autofree char *warnings = NULL;
    int status = 0;
    bool ran = g_spawn_sync(folder, command, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &output,
                            &warnings, &status, NULL);
    if (complete)
        *complete = ran && succeeded(status) && !strstr(warnings, "rename detection was skipped");
    GString *visible = g_string_new(NULL);
    if (ran)
        lb_text_append_visible(visible, output, strlen(output), "\\");
    return g_string_free(visible, false);
}

bool lb_git_save_blob(const char *folder, const char *id, const char *path)
{
    g_auto(GStrv) command = make_command((const char *const[]){"cat-file", "blob", id, NULL});
    g_auto(GStrv) environment = make_environment();
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600), status = 0;
    if (file < 0)
        return false;
    GPid git;
    bool ran = g_spawn_async_with_fds(folder, command, environment,
                                      G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                          G_SPAWN_STDERR_TO_DEV_NULL,
                                      NULL, NULL, &git, -1, file, -1, NULL) &&
               waitpid(git, &status, 0) == git;
    return close(file) == 0 && ran && succeeded(status);
}

LbClone lb_git_clone_at(const char *folder)
{
    static const char *const question[] = {"rev-parse",   "--is-shallow-repository", "--git-path",
                                           "info/grafts", "--glob=refs/replace",     NULL};
    g_autofree char *answer = lb_git_run(folder, question, NULL);
    char *cursor = answer;
    const char *shallow = lb_text_next_line(&cursor);
    const char *graft_file = lb_text_next_line(&cursor);
    const char *replacement = lb_text_next_line(&cursor);
    if (!graft_file)
        return LB_CLONE_NONE;
    g_autofree char *grafts = g_path_is_absolute(graft_file)
                                  ? g_strdup(graft_file)
                                  : g_build_filename(folder, graft_file, NULL);
    bool is_cut = !lb_same(shallow, "false") || lb_filled(replacement) ||
                  g_file_test(grafts, G_FILE_TEST_EXISTS);
    return is_cut ? LB_CLONE_CUT : LB_CLONE_UNCUT;
}

char *lb_git_path(const char *text)
{
    if (*text != '"' || strlen(text) < 2)
        return g_strdup(text);
    g_autofree char *inside = g_strndup(text + 1, strlen(text) - 2);
    g_autofree char *path = g_strcompress(inside);
    return lb_text_line(path);
}
