#include "audit/answers/why_rerun.h"

#include "core/model/test_name.h"

static char *shell_word(const char *text)
{
    static GRegex *plain;
    return g_regex_match(lb_regex(&plain, "^[A-Za-z0-9_./+-]+\\z"), text, 0, NULL)
               ? g_strdup(text)
               : g_shell_quote(text);
}

static char *lit_command(const LbConfig *config, const char *folder, const char *path)
{
    g_autofree char *file = g_build_filename(folder, path, NULL);
    /* lit would take these for an option, and for a file of arguments. */
    g_autofree char *argument = g_strconcat(*file == '-' || *file == '@' ? "./" : "", file, NULL);
    g_autofree char *word = shell_word(argument);
    return lb_text_replace(lb_convention(config, "rerun"), "{test}", word);
}

/* lit names a GoogleTest case PROGRAM/SUITE/CASE, and cannot run it alone. Its output has the
 * filter. */
static char *gtest_command(const char *path, const char *output)
{
    static GRegex *filter;
    g_auto(GStrv) groups =
        output ? lb_regex_groups(lb_regex(&filter, " --gtest_filter=(\\S+)"), output) : NULL;
    if (!groups)
        return NULL;
    g_autofree char *ending = g_strdelimit(g_strconcat("/", groups[1], NULL), ".", '/');
    if (!g_str_has_suffix(path, ending))
        return NULL;
    const char *start = lb_text_after(path, "./") ? "" : "./";
    g_autofree char *program =
        g_strdup_printf("%s%.*s", start, (int)(strlen(path) - strlen(ending)), path);
    g_autofree char *program_word = shell_word(program);
    g_autofree char *filter_word = shell_word(groups[1]);
    return g_strconcat(program_word, " --gtest_filter=", filter_word, NULL);
}

LbRerun lb_rerun(const LbHistory *history, uint32_t test, const LbWhyFailure *failure)
{
    const char *path = lb_name_path(lb_history_name(history, test));
    const LbTree *tree = lb_history_tree_of(history, test);
    if (!tree && !failure->from_lit)
        return (LbRerun){0};
    char *of_case = history->facts[test].test ? NULL : gtest_command(path, failure->output);
    if (of_case)
        return (LbRerun){of_case, "the suite's build folder"};
    if (tree && tree->git_folder)
        return (LbRerun){lit_command(history->config, tree->git_folder, path),
                         "the repository's root"};
    return (LbRerun){lit_command(history->config, "", path), "the suite's folder"};
}
