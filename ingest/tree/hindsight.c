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

static void append_letters(GString *letters, const char *text)
{
    for (; *text; text++)
        if (g_ascii_isalnum(*text) || *text & 0x80)
            g_string_append_c(letters, *text);
}

/* Whether whole lines of the text, in a row, say it. A reason has lost its comment marks. */
static bool has_comment(const char *text, const char *reason)
{
    g_autoptr(GString) wanted = g_string_new(NULL), line_letters = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    append_letters(wanted, reason);
    const char *rest = wanted->str;
    bool is_shortened = g_str_has_suffix(reason, "…");
    g_string_truncate(wanted, wanted->len - (is_shortened ? strlen("…") : 0));
    LB_EACH_STRING (line, wanted->len ? lines : NULL) {
        append_letters(g_string_truncate(line_letters, 0), line);
        if (is_shortened && lb_text_after(line_letters->str, rest))
            return true;
        const char *after = lb_text_after(rest, line_letters->str);
        rest = after ? after : lb_text_after(wanted->str, line_letters->str);
        rest = rest ? rest : wanted->str;
        if (!*rest)
            return true;
    }
    return false;
}

/* It has gone, and no other REQUIRES has taken its place. */
static bool is_withdrawn(const LbTreeTest *before, const LbTreeTest *test, const LbDirective *old)
{
    LB_EACH (const LbDirective, directive, test->directives)
        if (directive->kind == LB_DIRECTIVE_REQUIRES && !directive->file &&
            !lb_test_has_directive(before, directive))
            return false;
    return !lb_test_has_directive(test, old);
}

/* It was the reason of a disable, or of a REQUIRES that the new one stands in for. */
static bool was_a_reason(const LbTreeTest *before, const LbTreeTest *test,
                         const LbDirective *directive)
{
    LB_EACH (const LbDirective, old, before->directives)
        if (lb_same(old->reason, directive->reason) &&
            (old->kind != LB_DIRECTIVE_REQUIRES || is_withdrawn(before, test, old) ||
             lb_same(old->expression, directive->expression)))
            return true;
    return false;
}

static void disown_old_comments(const LbEarlier *earlier, const char *root,
                                const LbTreeTest *before, LbTreeTest *test)
{
    LB_EACH (LbDirective, directive, test->directives) {
        if (!directive->reason || directive->tracker || directive->intended ||
            was_a_reason(before, test, directive))
            continue;
        g_autofree char *file =
            g_canonicalize_filename(directive->file ? directive->file : before->path, root);
        const char *old_text = g_hash_table_lookup(earlier->texts, file);
        if (old_text && !lb_speaks_of_fault(directive->reason) &&
            has_comment(old_text, directive->reason))
            g_clear_pointer(&directive->reason, g_free);
    }
}

static void follow_test(const LbEarlier *earlier, const char *root, const LbTreeTest *before,
                        const GPtrArray *trees)
{
    g_autofree char *file = g_canonicalize_filename(before->path, root);
    const char *renamed = g_hash_table_lookup(earlier->renames, file),
               *today = renamed ? renamed : file, *path = NULL;
    LbTree *tree = tree_holding(trees, today, &path);
    LbTreeTest *test = lb_tree_find(tree, path);
    if (test)
        disown_old_comments(earlier, root, before, test);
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

static int count_computations(const GPtrArray *trees)
{
    int count = 0;
    LB_EACH (const LbTree, tree, trees)
        count += tree->vocabulary.computations;
    return count;
}

void lb_apply_hindsight(const LbEarlier *earlier, const GPtrArray *trees, const GPtrArray *devices)
{
    /* A name that has gone from the configs may then be among the computed ones. */
    bool computes_more = count_computations(trees) > count_computations(earlier->trees);
    LB_EACH (const LbTree, tree, earlier->trees) {
        LB_EACH (const LbTreeTest, test, tree->tests)
            follow_test(earlier, tree->root, test, trees);
        LB_EACH (const char, feature, tree->vocabulary.defined)
            if (!computes_more && !may_define(trees, feature))
                LB_EACH (LbDevice, device, devices)
                    g_hash_table_remove(device->features, feature);
    }
}
