#include "ingest/tree/hindsight.h"

#include "core/base/text.h"
#include "core/model/device.h"
#include "ingest/tree/explanation.h"

/* The innermost that holds the file, whose path in it is put in `path`; or NULL. */
static LbTree *tree_holding(const GPtrArray *trees, const char *file, const char **path)
{
    LbTree *holder = NULL;
    LB_EACH (LbTree, tree, trees) {
        g_autofree char *root = g_canonicalize_filename(tree->root, NULL);
        const char *below = lb_text_after(lb_text_after(file, root), "/");
        if (below && (!holder || below > *path)) {
            holder = tree;
            *path = below;
        }
    }
    return holder;
}

/* A reason has lost its comment marks and line ends. */
static char *letters_of(const char *text)
{
    GString *letters = g_string_new(NULL);
    for (; *text; text++)
        if (g_ascii_isalnum(*text))
            g_string_append_c(letters, *text);
    return g_string_free(letters, false);
}

static bool explained_as_much(const LbTreeTest *before, const LbDirective *directive)
{
    LB_EACH (const LbDirective, old, before->directives)
        if (lb_same(old->reason, directive->reason) &&
            (old->kind == LB_DIRECTIVE_UNSUPPORTED || old->kind == LB_DIRECTIVE_XFAIL ||
             lb_same(old->expression, directive->expression)))
            return true;
    return false;
}

static void disown_old_comments(const LbTreeTest *before, const char *old_text, LbTreeTest *test)
{
    g_autofree char *old_letters = letters_of(old_text);
    LB_EACH (LbDirective, directive, test->directives) {
        if (!directive->reason || directive->file || directive->tracker || directive->intended ||
            lb_speaks_of_fault(directive->reason) || explained_as_much(before, directive))
            continue;
        g_autofree char *letters = letters_of(directive->reason);
        if (*letters && strstr(old_letters, letters))
            g_clear_pointer(&directive->reason, g_free);
    }
}

static void follow_test(const LbEarlier *earlier, const char *root, const LbTreeTest *before,
                        const GPtrArray *trees)
{
    g_autofree char *file = g_canonicalize_filename(before->path, root);
    const char *renamed = g_hash_table_lookup(earlier->renames, file),
               *old_text = g_hash_table_lookup(earlier->texts, file),
               *today = renamed ? renamed : file, *path = NULL;
    LbTree *tree = tree_holding(trees, today, &path);
    LbTreeTest *test = lb_tree_find(tree, path);
    if (test && old_text)
        disown_old_comments(before, old_text, test);
    /* A test that has moved may only be outside the folder that was scanned. */
    if (tree && !test && !before->stray && (tree->whole || !renamed) &&
        g_file_test(today, G_FILE_TEST_IS_REGULAR))
        lb_tree_add_test(tree, path)->stray = true;
}

static bool may_define(const GPtrArray *trees, const char *feature)
{
    LB_EACH (const LbTree, tree, trees) {
        const LbTreeWords *words = &tree->vocabulary;
        if (lb_strings_have(words->defined, feature) || lb_strings_have(words->mentioned, feature))
            return true;
        LB_EACH (const char, prefix, words->prefixes)
            if (g_str_has_prefix(feature, prefix))
                return true;
    }
    return false;
}

void lb_apply_hindsight(const LbEarlier *earlier, const GPtrArray *trees, const GPtrArray *devices)
{
    LB_EACH (const LbTree, tree, earlier->trees) {
        LB_EACH (const LbTreeTest, test, tree->tests)
            follow_test(earlier, tree->root, test, trees);
        LB_EACH (const char, feature, tree->vocabulary.defined)
            if (!may_define(trees, feature))
                LB_EACH (LbDevice, device, devices)
                    g_hash_table_remove(device->features, feature);
    }
}
