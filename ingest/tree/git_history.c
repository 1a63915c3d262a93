#include "ingest/tree/git_history.h"

#include "core/base/text.h"
#include "ingest/tree/directives.h"

/* A tree's own git config may name programs. `git log` runs none of them once signatures, external
 * diffs, text conversion, the file monitor and every transport are off. */
static char *run_git(const char *root, const char *const *arguments)
{
    static const char *const opening[] = {"git", "--no-pager",
                                          "-c",  "core.fsmonitor=false",
                                          "-c",  "core.hooksPath=/dev/null",
                                          "-c",  "log.showSignature=false",
                                          "-c",  "core.quotePath=false",
                                          "-c",  "log.follow=false",
                                          "-c",  "diff.renameLimit=4000",
                                          NULL};
    g_autoptr(GPtrArray) command = g_ptr_array_new();
    LB_EACH_STRING (word, opening)
        g_ptr_array_add(command, (void *)word);
    LB_EACH_STRING (word, arguments)
        g_ptr_array_add(command, (void *)word);
    g_ptr_array_add(command, NULL);
    g_auto(GStrv) environment = g_get_environ();
    environment = g_environ_setenv(environment, "GIT_ALLOW_PROTOCOL", "none", true);
    environment = g_environ_setenv(environment, "GIT_NO_LAZY_FETCH", "1", true);
    g_autofree char *output = NULL;
    /* A history that git can read only in part still dates the newer conditions. */
    if (!g_spawn_sync(root, (char **)command->pdata, environment,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &output, NULL,
                      NULL, NULL))
        return NULL;
    GString *visible = g_string_new(NULL);
    lb_text_append_visible(visible, output, strlen(output), "\\");
    return g_string_free(visible, false);
}

#define LOG                                                                                        \
    "log", "--first-parent", "--diff-merges=first-parent", "--relative", "-M", "--no-color",       \
        "--no-ext-diff", "--no-textconv", "--submodule=short", "--format=commit %ct %P"

typedef struct {
    json_t *moves;  /* {old path: [[time, new path]]}, newest first */
    json_t *born;   /* {path and condition: time} */
    json_t *change; /* {condition: added less removed} in the file being read */
    char *path;
    int64_t time;
    bool is_cut_off; /* the edge of a shallow clone, where everything seems new */
} Ages;

static json_t *read_renames(json_t *tree, const char *root)
{
    enum { MOST_RENAMES = 20000 };
    json_t *moves = json_object();
    g_autofree char *log = run_git(
        root, (const char *const[]){LOG, "--name-status", "--diff-filter=R", "--", ".", NULL});
    int64_t time = 0;
    for (char *cursor = log, *line;
         (line = lb_text_next_line(&cursor)) && lb_json_count(tree, "renames") < MOST_RENAMES;) {
        g_auto(GStrv) fields = g_strsplit(line, "\t", 3);
        if (lb_text_after(line, "commit "))
            time = g_ascii_strtoll(line + strlen("commit "), NULL, 10);
        if (*line != 'R' || g_strv_length(fields) != 3)
            continue;
        json_array_append_new(lb_json_list(moves, fields[1]),
                              json_pack("[Is]", (json_int_t)time, fields[2]));
        json_array_append_new(lb_json_list(tree, "renames"),
                              json_pack("[ss]", fields[1], fields[2]));
    }
    return moves;
}

static const char *path_today(const Ages *ages)
{
    const char *path = ages->path;
    for (int64_t time = ages->time;;) {
        const json_t *next = NULL;
        LB_EACH_JSON (move, json_object_get(ages->moves, path))
            if (json_integer_value(json_array_get(move, 0)) > time)
                next = move;
        if (!next)
            return path;
        time = json_integer_value(json_array_get(next, 0));
        path = json_string_value(json_array_get(next, 1));
    }
}

/* A condition is one alternative of one directive, so "cuda" keeps its age in "cuda || hip". */
static char **conditions_of(const char *directive, const char *expressions)
{
    char **conditions = lb_text_split(expressions, ",|");
    for (char **condition = conditions; *condition; condition++) {
        g_autofree char *bare = *condition;
        *condition = g_strconcat(directive, " ", bare, NULL);
    }
    return conditions;
}

static void end_file(Ages *ages)
{
    const char *condition;
    json_t *balance;
    json_object_foreach (ages->change, condition, balance) {
        g_autofree char *key =
            g_strconcat(ages->path ? path_today(ages) : "", "\n", condition, NULL);
        if (json_integer_value(balance) > 0 && !json_object_get(ages->born, key))
            lb_json_set_int(ages->born, key, ages->is_cut_off ? 0 : ages->time);
    }
    json_object_clear(ages->change);
    g_clear_pointer(&ages->path, g_free);
}

static void read_patch_line(Ages *ages, const char *line, bool shallow)
{
    const char *keyword,
        *at = *line == '+' || *line == '-' ? lb_find_keyword(line, &keyword) : NULL;
    if (lb_text_after(line, "commit ") || lb_text_after(line, "diff --git "))
        end_file(ages);
    if (lb_text_after(line, "commit ")) {
        char *parents;
        ages->time = g_ascii_strtoll(line + strlen("commit "), &parents, 10);
        ages->is_cut_off = shallow && strlen(parents) < 2;
    } else if (!ages->path && lb_text_after(line, "+++ b/")) {
        ages->path = g_strchomp(g_strdup(line + strlen("+++ b/")));
    } else if (at && !g_str_has_prefix(keyword, "RUN")) {
        g_autofree char *directive = g_strndup(keyword, strlen(keyword) - 1);
        g_auto(GStrv) conditions = conditions_of(directive, at + strlen(keyword));
        LB_EACH_STRING (condition, conditions)
            lb_json_set_int(ages->change, condition,
                            lb_json_int(ages->change, condition) + (*line == '+' ? 1 : -1));
    }
}

static void date_directive(json_t *directive, const char *path, const json_t *born)
{
    g_auto(GStrv) conditions =
        conditions_of(lb_json_text(directive, "directive"), lb_json_text(directive, "expression"));
    int64_t oldest = INT64_MAX;
    LB_EACH_STRING (condition, conditions) {
        g_autofree char *key = g_strconcat(path, "\n", condition, NULL);
        if (json_object_get(born, key))
            oldest = MIN(oldest, lb_json_int(born, key));
    }
    if (oldest > 0 && oldest < INT64_MAX && !json_object_get(directive, "file"))
        lb_json_set_int(directive, "since", oldest);
}

void lb_read_git_history(json_t *tree, const char *root)
{
    g_autofree char *shallow =
        run_git(root, (const char *const[]){"rev-parse", "--is-shallow-repository", NULL});
    if (!lb_filled(shallow))
        return;
    json_auto_t *moves = read_renames(tree, root);
    g_autofree char *latest =
        run_git(root, (const char *const[]){LOG, "-1", "--no-patch", "--", ".", NULL});
    lb_json_set_flag(tree, "has_history", *shallow == 'f' && lb_filled(latest));
    json_auto_t *born = json_object();
    json_auto_t *change = json_object();
    Ages ages = {.moves = moves, .born = born, .change = change};
    g_autofree char *log =
        run_git(root, (const char *const[]){LOG, "--patch", "--unified=0", "--src-prefix=a/",
                                            "--dst-prefix=b/",
                                            "-G(REQUIRES|UNSUPPORTED|XFAIL):", "--", ".", NULL});
    for (char *cursor = log, *line; (line = lb_text_next_line(&cursor));)
        read_patch_line(&ages, line, *shallow == 't');
    end_file(&ages);
    const char *path;
    json_t *test;
    json_object_foreach (json_object_get(tree, "tests"), path, test)
        LB_EACH_JSON (directive, json_object_get(test, "directives"))
            date_directive(directive, path, born);
}
