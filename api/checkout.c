#include "api/checkout.h"

#include "core/base/date.h"
#include "ingest/tree/rewrite.h"
#include "ingest/tree/scan.h"
#include "report/answers/patch.h"
#include "store/trees.h"

#include <stdlib.h>

bool lb_checkout_scan(LbBoard *board, const LbOptions *options, GPtrArray *trees, GError **error)
{
    /* No change brings a directive's age. */
    bool with_ages = !lb_options_has(options, "no-git") && !lb_options_has(options, "since");
    LB_EACH (const char, folder, lb_options_all(options, "tests"))
        if (!lb_scan_trees(folder, board->config, with_ages, trees, &board->notifier, error))
            return false;
    return true;
}

LbHistory *lb_checkout_history(const LbBoard *board, const GPtrArray *trees, LbStore **store,
                               GError **error)
{
    *store = lb_store_open(NULL, LB_ACCESS_MEMORY, error);
    if (!*store || !lb_store_begin(*store, true, error))
        return NULL;
    const LbArrival today = {
        .branch = (char *)lb_options_branch(NULL), .build = "today", .date = lb_date_now()};
    LB_EACH (const LbTree, tree, trees)
        lb_store_put_tree(*store, &today, tree);
    return lb_history_load(*store, board->config, today.branch, NULL, NULL, error);
}

bool lb_checkout_is_patchable(const LbOptions *options, GError **error)
{
    const GPtrArray *folders = lb_options_all(options, "tests");
    if (!folders)
        return lb_fail(error, "--format patch needs --tests DIR, the folder that it applies in");
    return folders->len == 1 ||
           lb_fail(error, "--format patch takes one folder of tests; give one that holds them all");
}

/* Each with its line end. */
static char **split_lines(const char *text)
{
    GPtrArray *lines = g_ptr_array_new();
    for (size_t length; *text; text += length) {
        length = strcspn(text, "\n");
        length += text[length] == '\n';
        g_ptr_array_add(lines, g_strndup(text, length));
    }
    g_ptr_array_add(lines, NULL);
    return (char **)g_ptr_array_free(lines, false);
}

/* Returns why not, or NULL. */
static const char *add_file(GString *patch, const char *folder, const char *file,
                            const GPtrArray *edits, const LbKeywords *keywords)
{
    g_autofree char *root = g_canonicalize_filename(folder, NULL);
    g_autofree char *inside = g_build_filename(root, "/", NULL);
    g_autofree char *full = g_canonicalize_filename(file, NULL);
    const char *path = lb_text_after(full, inside);
    if (!path)
        return "it is outside the folder";
    g_autofree char *real_root = realpath(root, NULL);
    g_autofree char *real = realpath(full, NULL);
    g_autofree char *text = NULL;
    size_t size;
    if (!real_root || !real || !g_file_get_contents(full, &text, &size, NULL))
        return "it cannot be read";
    g_autofree char *direct = g_build_filename(real_root, path, NULL);
    if (!lb_same(real, direct))
        return "it is behind a symbolic link, which a patch cannot follow";
    if (strlen(text) != size)
        return "it is UTF-16 or binary";
    g_auto(GStrv) before = split_lines(text);
    g_auto(GStrv) after = lb_rewrite(before, edits, keywords);
    if (!after || !lb_patch_add_file(patch, path, before, after))
        return "the text to change is not on its line";
    return NULL;
}

GString *lb_checkout_patch(LbBoard *board, const LbOptions *options, const GPtrArray *edits)
{
    g_autoptr(GHashTable) by_file = lb_table_new((GDestroyNotify)g_ptr_array_unref);
    LB_EACH (LbEdit, edit, edits)
        g_ptr_array_add(lb_array_named(by_file, edit->file, NULL), edit);
    g_autoptr(GPtrArray) files = lb_sorted_keys(by_file);
    g_autoptr(LbKeywords) keywords = lb_keywords_new(board->config);
    const char *folder = lb_options_get(options, "tests");
    GString *patch = g_string_new(NULL);
    int64_t changed = 0;
    LB_EACH (const char, file, files) {
        const char *problem =
            add_file(patch, folder, file, g_hash_table_lookup(by_file, file), keywords);
        changed += !problem;
        if (problem)
            lb_notify(&board->notifier, LB_NOTICE_WARNING, "%s: not in the patch: %s", file,
                      problem);
    }
    if (changed)
        lb_notify(&board->notifier, LB_NOTICE_NOTE,
                  "the patch changes %s; use 'git apply' or 'patch -p1' in %s",
                  lb_count(changed, "file").text, folder);
    else
        lb_notify(&board->notifier, LB_NOTICE_NOTE, "there is nothing to change in %s", folder);
    return patch;
}
