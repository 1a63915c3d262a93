#include "ingest/tree/git_commits.h"

#include "core/base/text.h"
#include "ingest/tree/git.h"

enum { LONGEST_FIELD = 200 };

#define LOG "log", "--first-parent", "--no-color", "--no-notes"

/* It needs no trees, so a partial clone has all of it. */
static void read_log(LbTree *tree, const char *root)
{
    static const char *const question[] = {LOG, "--max-count=1000", "--format=%H%x09%an%x09%s",
                                           NULL};
    g_autofree char *log = lb_git_run(root, question, NULL);
    for (char *cursor = log, *line; (line = lb_text_next_line(&cursor));) {
        g_auto(GStrv) fields = g_strsplit(line, "\t", 3);
        if (g_strv_length(fields) != 3 || !g_ascii_isxdigit(*line))
            continue;
        g_autofree char *author = lb_text_shorten(fields[1], LONGEST_FIELD);
        g_autofree char *subject = lb_text_shorten(fields[2], LONGEST_FIELD);
        lb_tree_add_commit(tree, fields[0], author, subject);
    }
}

/* The oldest commit is left out: it can only be where a range starts from. */
static void read_files(LbTree *tree, const char *root)
{
    g_autoptr(GHashTable) by_hash = g_hash_table_new(g_str_hash, g_str_equal);
    LB_EACH (LbCommit, commit, tree->commits)
        g_hash_table_insert(by_hash, commit->hash, commit);
    const LbCommit *oldest = tree->commits->pdata[tree->commits->len - 1];
    g_autofree char *range = g_strconcat(oldest->hash, "..HEAD", NULL);
    /* No path starts with a slash. */
    const char *const question[] = {LOG,
                                    "--diff-merges=first-parent",
                                    "--relative",
                                    "--no-renames",
                                    "--no-ext-diff",
                                    "--no-textconv",
                                    "--name-only",
                                    "--format=/%H",
                                    range,
                                    "--",
                                    ".",
                                    NULL};
    g_autofree char *log = lb_git_run(root, question, NULL);
    LbCommit *commit = NULL;
    for (char *cursor = log, *line; (line = lb_text_next_line(&cursor));) {
        if (*line == '/')
            commit = g_hash_table_lookup(by_hash, line + 1);
        else if (*line && commit)
            g_ptr_array_add(commit->files, lb_git_path(line));
    }
}

static void read_folder(LbTree *tree, const char *root)
{
    static const char *const question[] = {"rev-parse", "--show-prefix", NULL};
    bool complete;
    g_autofree char *prefix = lb_git_run(root, question, &complete);
    if (complete)
        tree->git_folder = g_strndup(prefix, strcspn(prefix, "\n"));
}

void lb_read_git_commits(LbTree *tree, const char *root)
{
    read_folder(tree, root);
    read_log(tree, root);
    if (tree->commits->len)
        read_files(tree, root);
}
