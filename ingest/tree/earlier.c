/* The scanner reads folders, so the earlier tree is laid out in a temporary one: the files that
 * differ come from git, and the others are links. A checkout would run the repository's filters. */
#include "ingest/tree/earlier.h"

#include "core/base/text.h"
#include "ingest/io/decode.h"
#include "ingest/tree/git.h"
#include "ingest/tree/scan.h"

#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

#define LINK_MODE "120000"
#define SUBMODULE_MODE "160000"

static char *ask_for_line(const char *folder, const char *const *question)
{
    bool answered;
    g_autofree char *answer = lb_git_run(folder, question, &answered);
    return answered ? g_strstrip(g_steal_pointer(&answer)) : NULL;
}

static char *find_fork(const char *folder, const char *revision, GError **error)
{
    LbClone clone = lb_git_clone_at(folder);
    if (clone == LB_CLONE_NONE) {
        lb_fail(error, "%s: --since needs a git checkout that git can read", folder);
        return NULL;
    }
    g_autofree char *wanted = g_strconcat(revision, "^{commit}", NULL);
    g_autofree char *commit = ask_for_line(
        folder, (const char *const[]){"rev-parse", "--verify", "--end-of-options", wanted, NULL});
    char *fork =
        commit ? ask_for_line(folder, (const char *const[]){"merge-base", commit, "HEAD", NULL})
               : NULL;
    if (!fork)
        lb_fail(error, "--since: '%s' %s%s", revision,
                commit ? "shares no commit with HEAD"
                       : "is no commit of this clone (a remote branch is origin/NAME)",
                clone == LB_CLONE_CUT ? "; the clone is shallow, so fetch more of its history"
                                      : "");
    return fork;
}

static bool holds_blob(const char *path, const char *id)
{
    enum { SHA1_DIGITS = 40 };
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, false, NULL) : NULL;
    if (!file)
        return false;
    size_t size = g_mapped_file_get_length(file);
    g_autoptr(GChecksum) checksum =
        g_checksum_new(strlen(id) == SHA1_DIGITS ? G_CHECKSUM_SHA1 : G_CHECKSUM_SHA256);
    g_autofree char *header = g_strdup_printf("blob %zu", size);
    g_checksum_update(checksum, (const guchar *)header, (gssize)strlen(header) + 1);
    g_checksum_update(checksum, (const guchar *)g_mapped_file_get_contents(file), (gssize)size);
    return lb_same(g_checksum_get_string(checksum), id);
}

typedef struct {
    const char *top, *copy;
    GHashTable *links; /* by its path in the copy, where each will lead */
    GHashTable *texts;
} Layout;

/* Where a link that git has leads. In the tree, that is the earlier file, and not today's. */
static char *find_target(const Layout *layout, const char *today, const char *id)
{
    bool complete;
    g_autofree char *text =
        lb_git_run(layout->top, (const char *const[]){"cat-file", "blob", id, NULL}, &complete);
    if (!complete)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(today);
    g_autofree char *target = g_canonicalize_filename(text, folder);
    const char *below = lb_text_after(target, layout->top);
    bool is_inside = below && (!*below || *below == '/');
    return is_inside ? g_strconcat(layout->copy, below, NULL) : g_steal_pointer(&target);
}

/* From a line of ls-tree: "MODE KIND ID<tab>PATH". */
static bool lay_out_entry(const Layout *layout, const char *entry, GError **error)
{
    g_auto(GStrv) fields = g_strsplit_set(entry, " \t", 4);
    g_autofree char *path = g_strv_length(fields) == 4 ? lb_git_path(fields[3]) : g_strdup("");
    g_autofree char *today = g_build_filename(layout->top, path, NULL);
    g_autofree char *then = g_canonicalize_filename(path, layout->copy);
    g_autofree char *parent = g_path_get_dirname(then);
    if (!lb_text_after(lb_text_after(then, layout->copy), "/") ||
        g_mkdir_with_parents(parent, 0700) != 0)
        return lb_fail(error, "--since: cannot make a temporary copy of %s", today);
    const char *mode = fields[0], *id = fields[2];
    char *target = NULL;
    if (lb_same(mode, LINK_MODE))
        target = find_target(layout, today, id);
    else if (lb_same(mode, SUBMODULE_MODE) || holds_blob(today, id))
        target = g_strdup(today);
    else if (lb_git_save_blob(layout->top, id, then)) {
        g_hash_table_insert(layout->texts, g_strdup(today), lb_read_text_file(then, NULL));
        return true;
    }
    if (!target)
        return lb_fail(error, "--since: cannot get the earlier %s; is this a partial clone?",
                       today);
    g_hash_table_insert(layout->links, g_steal_pointer(&then), target);
    return true;
}

static bool lay_out(const char *top, const char *tree, const char *copy, GHashTable *texts,
                    GError **error)
{
    bool complete;
    g_autofree char *listing = lb_git_run(
        top, (const char *const[]){"ls-tree", "-r", "--full-tree", tree, NULL}, &complete);
    if (!complete)
        return lb_fail(error, "--since: git cannot list %s as %s", top, tree);
    g_autoptr(GHashTable) links = lb_table_new(g_free);
    for (char *cursor = listing, *entry; lb_filled(entry = lb_text_next_line(&cursor));)
        if (!lay_out_entry(&(Layout){top, copy, links, texts}, entry, error))
            return false;
    /* Last, so that nothing is written through one. */
    g_autoptr(GPtrArray) paths = lb_sorted_keys(links);
    LB_EACH (const char, path, paths)
        if (symlink(g_hash_table_lookup(links, path), path) != 0)
            return lb_fail(error, "--since: cannot make a temporary copy of %s%s", top,
                           path + strlen(copy));
    return true;
}

/* Earlier and later paths by turns, from the top of the repository. */
static LbStrings *read_renames(const char *folder, const char *commit)
{
    LbStrings *paths = lb_strings_new();
    g_autofree char *listing =
        lb_git_run(folder,
                   (const char *const[]){"diff-index", "--cached", "--find-renames",
                                         "--diff-filter=R", "--name-status", commit, NULL},
                   NULL);
    for (char *cursor = listing, *line; (line = lb_text_next_line(&cursor));) {
        g_auto(GStrv) fields = g_strsplit(line, "\t", 3);
        if (g_strv_length(fields) < 3)
            continue;
        g_ptr_array_add(paths, lb_git_path(fields[1]));
        g_ptr_array_add(paths, lb_git_path(fields[2]));
    }
    return paths;
}

/* Where a folder that `commit` lacks has come from: the place of a file that moved along with it.
 */
static char *find_origin(const LbStrings *renamed, const char *place)
{
    for (size_t i = 0; i < renamed->len; i += 2) {
        const char *from = renamed->pdata[i], *rest = lb_text_after(renamed->pdata[i + 1], place);
        size_t length = rest && g_str_has_suffix(from, rest) ? strlen(from) - strlen(rest) : 0;
        if (length && from[length - 1] == '/')
            return g_strndup(from, length);
    }
    return NULL;
}

/* Names what `top` was, as git's COMMIT:FOLDER, and adds the renames within it. NULL if it is new.
 */
static char *follow_folder(const char *top, const char *commit, GHashTable *renames)
{
    g_autoptr(LbStrings) renamed = read_renames(top, commit);
    g_autofree char *place =
        ask_for_line(top, (const char *const[]){"rev-parse", "--show-prefix", NULL});
    g_autofree char *in_place = g_strconcat(commit, ":", place, NULL);
    g_autofree char *found =
        ask_for_line(top, (const char *const[]){"rev-parse", "--verify", in_place, NULL});
    g_autofree char *origin = found || !place ? g_strdup(place) : find_origin(renamed, place);
    for (size_t i = 0; origin && i < renamed->len; i += 2) {
        const char *from = lb_text_after(renamed->pdata[i], origin),
                   *to = lb_text_after(renamed->pdata[i + 1], place);
        if (from && to)
            g_hash_table_insert(renames, g_build_filename(top, from, NULL),
                                g_build_filename(top, to, NULL));
    }
    return origin ? g_strconcat(commit, ":", origin, NULL) : NULL;
}

static void scan_copy(const char *top, const char *copy, const char *below, const LbConfig *config,
                      GPtrArray *trees)
{
    g_autofree char *folder = g_build_filename(copy, below, NULL);
    LbNotifier silent = {0};
    guint first = trees->len;
    /* A folder that the change made had no tests, which is no error. */
    lb_scan_trees(folder, config, false, trees, &silent, NULL);
    for (guint i = first; i < trees->len; i++) {
        LbTree *tree = trees->pdata[i];
        g_autofree char *shown = tree->root;
        g_autofree char *root = g_canonicalize_filename(shown, NULL);
        tree->root = g_build_filename(top, lb_text_after(root, copy), NULL);
    }
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *place)
{
    return remove(path);
}

static bool add_folder(LbEarlier *earlier, const char *folder, const char *revision,
                       const LbConfig *config, GError **error)
{
    enum { OPEN_FOLDERS = 16 };
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *suite = lb_find_suite_around(absolute);
    const char *top = suite ? suite : absolute;
    g_autofree char *commit = find_fork(top, revision, error);
    g_autofree char *scratch = commit ? g_dir_make_tmp("litboard-XXXXXX", error) : NULL;
    if (!scratch)
        return false;
    lb_text_set(&earlier->commit, commit);
    g_autofree char *copy = g_canonicalize_filename(scratch, NULL);
    g_autofree char *tree = follow_folder(top, commit, earlier->renames);
    bool is_laid_out = !tree || lay_out(top, tree, copy, earlier->texts, error);
    if (is_laid_out)
        scan_copy(top, copy, absolute + strlen(top), config, earlier->trees);
    nftw(copy, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return is_laid_out;
}

LbEarlier *lb_scan_earlier(const GPtrArray *folders, const char *revision, const LbConfig *config,
                           GError **error)
{
    g_autoptr(LbEarlier) earlier = g_new(LbEarlier, 1);
    *earlier = (LbEarlier){NULL, lb_trees_new(), lb_table_new(g_free), lb_table_new(g_free)};
    LB_EACH (const char, folder, folders)
        if (!add_folder(earlier, folder, revision, config, error))
            return NULL;
    return g_steal_pointer(&earlier);
}

void lb_earlier_free(LbEarlier *earlier)
{
    g_free(earlier->commit);
    g_ptr_array_unref(earlier->trees);
    g_hash_table_unref(earlier->renames);
    g_hash_table_unref(earlier->texts);
    g_free(earlier);
}
