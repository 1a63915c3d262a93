#include "ingest/tree/git_history.h"

#include "core/base/text.h"
#include "ingest/tree/git.h"
#include "ingest/tree/git_commits.h"

enum { MOST_RENAMES = 20000 };

#define COMPARISON                                                                                 \
    "--relative", "-M", "--no-color", "--no-ext-diff", "--no-textconv", "--submodule=short"
#define LOG                                                                                        \
    "log", "--first-parent", "--diff-merges=first-parent", COMPARISON, "--format=commit %ct %P"
#define RENAMES "--name-status", "--diff-filter=R", "--", "."

typedef struct {
    int64_t time;
    const char *to;
} Move;

/* The log is read from the newest commit to the oldest. */
typedef struct {
    const LbKeywords *keywords;
    bool is_cut;
    GHashTable *moves;  /* by old path, a list of Move, newest first */
    GHashTable *born;   /* by path and condition, the time when it was last added; 0 if unknown */
    GHashTable *change; /* by condition, lines added less lines removed in the file being read */
    char *path;         /* of that file */
    int64_t time;       /* of the commit being read */
    bool at_cut;        /* its parents are hidden, so everything in it seems new */
} History;

static void read_commit_line(History *history, const char *time_and_parents)
{
    char *parents;
    history->time = g_ascii_strtoll(time_and_parents, &parents, 10);
    history->at_cut = history->is_cut && strlen(parents) < 2;
}

static void add_rename(History *history, LbTree *tree, const char *old_field, const char *new_field)
{
    g_autofree char *from = lb_git_path(old_field);
    g_autofree char *to = lb_git_path(new_field);
    lb_tree_add_rename(tree, from, to);
    const LbRename *rename = tree->renames->pdata[tree->renames->len - 1];
    Move move = {history->time, rename->to};
    g_ptr_array_add(lb_array_named(history->moves, from, g_free), g_memdup2(&move, sizeof move));
}

/* Returns whether they are all that the log has. In a partial clone, git fails at the first commit
 * for which it lacks a tree, or a file that it would have to compare. */
static bool read_renames(History *history, LbTree *tree, const char *root,
                         const char *const *question)
{
    bool complete;
    g_autofree char *log = lb_git_run(root, question, &complete);
    for (char *cursor = log, *line; (line = lb_text_next_line(&cursor));) {
        if (lb_text_after(line, "commit "))
            read_commit_line(history, lb_text_after(line, "commit "));
        g_auto(GStrv) fields = g_strsplit(line, "\t", 3);
        if (*line != 'R' || g_strv_length(fields) != 3)
            continue;
        if (tree->renames->len == MOST_RENAMES)
            return false;
        add_rename(history, tree, fields[1], fields[2]);
    }
    return complete;
}

/* A staged move is newer than any commit. One that is not even staged shows only as a deletion. */
static bool read_all_renames(History *history, LbTree *tree, const char *root)
{
    static const char *const staged[] = {"diff", "--cached", COMPARISON, RENAMES, NULL};
    static const char *const committed[] = {LOG, RENAMES, NULL};
    static const char *const unstaged[] = {"ls-files", "--deleted", NULL};
    history->time = INT64_MAX;
    bool complete = read_renames(history, tree, root, staged);
    complete &= read_renames(history, tree, root, committed);
    g_autofree char *deleted = lb_git_run(root, unstaged, NULL);
    return complete && !lb_filled(deleted);
}

static bool is_tracked(const char *root)
{
    static const char *const question[] = {LOG, "-1", "--no-patch", "--", ".", NULL};
    g_autofree char *latest = lb_git_run(root, question, NULL);
    return lb_filled(latest);
}

static const char *path_today(const History *history)
{
    const char *path = history->path;
    for (int64_t time = history->time;;) {
        const Move *next = NULL;
        LB_EACH (const Move, move, g_hash_table_lookup(history->moves, path))
            if (move->time > time)
                next = move;
        if (!next)
            return path;
        time = next->time;
        path = next->to;
    }
}

/* A condition is one alternative of one directive, so "cuda" keeps its age in "cuda || hip". */
static char **conditions_of(const char *keyword, const char *expressions)
{
    char **conditions = lb_text_split(expressions, ",|");
    for (char **condition = conditions; *condition; condition++) {
        g_autofree char *bare = *condition;
        *condition = g_strconcat(keyword, " ", bare, NULL);
    }
    return conditions;
}

static void end_file(History *history)
{
    int64_t time = history->at_cut ? 0 : history->time;
    GHashTableIter changes;
    void *condition, *balance;
    g_hash_table_iter_init(&changes, history->change);
    while (history->path && g_hash_table_iter_next(&changes, &condition, &balance)) {
        g_autofree char *key = g_strconcat(path_today(history), "\n", condition, NULL);
        if (GPOINTER_TO_INT(balance) > 0 && !g_hash_table_contains(history->born, key))
            g_hash_table_insert(history->born, g_steal_pointer(&key),
                                g_memdup2(&time, sizeof time));
    }
    g_hash_table_remove_all(history->change);
    g_clear_pointer(&history->path, g_free);
}

static void read_changed_line(History *history, const char *line, int step)
{
    const char *at = NULL;
    const LbKeyword *keyword = lb_find_keyword(history->keywords, line, &at);
    if (!lb_keyword_is_condition(keyword))
        return;
    g_auto(GStrv) conditions = conditions_of(keyword->name, at + strlen(keyword->text));
    LB_EACH_STRING (condition, conditions) {
        int balance = GPOINTER_TO_INT(g_hash_table_lookup(history->change, condition));
        g_hash_table_insert(history->change, g_strdup(condition), GINT_TO_POINTER(balance + step));
    }
}

static void read_patches(History *history, const char *root)
{
    static const char *const question[] = {LOG,
                                           "--patch",
                                           "--unified=0",
                                           "--src-prefix=a/",
                                           "--dst-prefix=b/",
                                           "-G(REQUIRES|UNSUPPORTED|XFAIL):",
                                           "--",
                                           ".",
                                           NULL};
    g_autofree char *log = lb_git_run(root, question, NULL);
    for (char *cursor = log, *line; (line = lb_text_next_line(&cursor));) {
        const char *commit = lb_text_after(line, "commit ");
        if (commit || lb_text_after(line, "diff --git "))
            end_file(history);
        if (commit)
            read_commit_line(history, commit);
        else if (!history->path && lb_text_after(line, "+++ b/"))
            history->path = g_strchomp(g_strdup(lb_text_after(line, "+++ b/")));
        else if (*line == '+' || *line == '-')
            read_changed_line(history, line, *line == '+' ? 1 : -1);
    }
    end_file(history);
}

static void date_directive(const History *history, LbDirective *directive, const char *path)
{
    g_auto(GStrv) conditions = conditions_of(directive->keyword, directive->expression);
    int64_t oldest = INT64_MAX;
    LB_EACH_STRING (condition, conditions) {
        g_autofree char *key = g_strconcat(path, "\n", condition, NULL);
        const int64_t *born = g_hash_table_lookup(history->born, key);
        if (born)
            oldest = MIN(oldest, *born);
    }
    if (oldest > 0 && oldest < INT64_MAX)
        directive->since = oldest;
}

void lb_read_git_history(LbTree *tree, const char *root, const LbKeywords *keywords)
{
    LbClone clone = lb_git_clone_at(root);
    if (clone == LB_CLONE_NONE)
        return;
    g_autoptr(GHashTable) moves = lb_table_new((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) born = lb_table_new(g_free);
    g_autoptr(GHashTable) change = lb_table_new(NULL);
    History history = {.keywords = keywords,
                       .is_cut = clone == LB_CLONE_CUT,
                       .moves = moves,
                       .born = born,
                       .change = change};
    bool complete = read_all_renames(&history, tree, root) && !history.is_cut && is_tracked(root);
    tree->git_history = complete ? LB_GIT_COMPLETE : LB_GIT_PARTIAL;
    lb_read_git_commits(tree, root);
    read_patches(&history, root);
    LB_EACH (const LbTreeTest, test, tree->tests)
        LB_EACH (LbDirective, directive, test->directives)
            if (!directive->file)
                date_directive(&history, directive, test->path);
}
