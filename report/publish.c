#include "report/publish.h"

#include "core/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define MANIFEST ".litboard-files"
#define STAGED ".litboard-new"

static bool fail_on(const char *path, GError **error)
{
    return lb_fail(error, "%s: cannot write it: %s", path, g_strerror(errno));
}

static bool write_bytes(const char *path, GBytes *bytes, GFileSetContentsFlags flags,
                        GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fail_on(folder, error);
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    return g_file_set_contents_full(path, data, (gssize)size, flags, 0666, error);
}

/* The staged name is always the same, so the next run clears what a killed one left. */
static bool replace_file(const char *path, GBytes *bytes, GFileSetContentsFlags flags,
                         GError **error)
{
    g_autofree char *staged = g_strconcat(path, STAGED, NULL);
    (void)unlink(staged);
    bool replaced = write_bytes(staged, bytes, flags, error) &&
                    (rename(staged, path) == 0 || fail_on(path, error));
    (void)unlink(staged);
    return replaced;
}

/* Two writers into one folder take turns, where the file system has locks. Close the result. */
static int lock_folder(const char *folder, GError **error)
{
    int lock = g_mkdir_with_parents(folder, 0777) == 0
                   ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
                   : -1;
    if (lock < 0)
        fail_on(folder, error);
    else
        (void)flock(lock, LOCK_EX);
    return lock;
}

bool lb_publish_file(const char *path, GBytes *bytes, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    int lock = lock_folder(folder, error);
    if (lock < 0)
        return false;
    bool has_old = g_file_test(path, G_FILE_TEST_EXISTS);
    bool replaced = replace_file(
        path, bytes, has_old ? G_FILE_SET_CONTENTS_DURABLE : G_FILE_SET_CONTENTS_NONE, error);
    close(lock);
    return replaced;
}

/* Only names of the shape that a site has are believed, whatever the manifest says. */
static GHashTable *read_manifest(const char *path)
{
    static GRegex *own;
    GHashTable *names = lb_table_new(NULL);
    g_autofree char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    for (char *cursor = text, *line; (line = lb_text_next_line(&cursor));)
        if (g_regex_match(lb_regex(&own, "^(assets/[\\w-]+\\.(js|css)|[a-z]+\\.(html|md|svg))$"),
                          line, 0, NULL))
            g_hash_table_add(names, g_strdup(line));
    return names;
}

static bool write_manifest(const char *path, GHashTable *names, GError **error)
{
    g_autoptr(GPtrArray) sorted = lb_sorted_keys(names);
    GString *text = g_string_new(NULL);
    LB_EACH (const char, name, sorted)
        g_string_append_printf(text, "%s\n", name);
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
    return replace_file(path, bytes, G_FILE_SET_CONTENTS_NONE, error);
}

static bool check_is_ours(const char *path, GError **error)
{
    g_autofree char *text = NULL;
    return !g_file_test(path, G_FILE_TEST_EXISTS) ||
           (g_file_get_contents(path, &text, NULL, NULL) && strstr(text, LB_SITE_SIGNATURE)) ||
           lb_fail(error,
                   "%s: litboard did not write this file and will not replace it; choose another "
                   "place with -o",
                   path);
}

bool lb_publish_page(const char *path, GBytes *bytes, GError **error)
{
    /* An empty file, as mktemp leaves, has nothing to lose. */
    struct stat status;
    bool is_empty = stat(path, &status) == 0 && !status.st_size;
    return (is_empty || check_is_ours(path, error)) && lb_publish_file(path, bytes, error);
}

static bool stage(const char *folder, GHashTable *files, const GPtrArray *names, GError **error)
{
    LB_EACH (const char, name, names) {
        g_autofree char *staged = g_strconcat(folder, "/", name, STAGED, NULL);
        (void)unlink(staged);
        if (!write_bytes(staged, g_hash_table_lookup(files, name), G_FILE_SET_CONTENTS_NONE, error))
            return false;
    }
    return true;
}

/* Assets go first and the front page last, so every page is whole at every moment. */
static int turn_of(const char *name)
{
    if (strchr(name, '/'))
        return 0;
    return lb_same(name, "index.html") ? 2 : 1;
}

static bool move_into_place(const char *folder, const GPtrArray *names, GError **error)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    bool moved = true;
    for (int turn = 0; turn < 3; turn++) {
        LB_EACH (const char, name, names) {
            g_autofree char *path = g_build_filename(folder, name, NULL);
            g_autofree char *staged = g_strconcat(path, STAGED, NULL);
            if (moved && turn == turn_of(name))
                moved = rename(staged, path) == 0 || fail_on(path, error);
        }
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return moved;
}

static bool replace_site(const char *folder, GHashTable *files, GError **error)
{
    g_autofree char *manifest = g_build_filename(folder, MANIFEST, NULL);
    g_autoptr(GHashTable) ours = read_manifest(manifest);
    g_autoptr(GPtrArray) names = lb_sorted_keys(files);
    LB_EACH (const char, name, names) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_hash_table_add(ours, g_strdup(name)) && !strchr(name, '/') &&
            !check_is_ours(path, error))
            return false;
    }
    bool replaced = write_manifest(manifest, ours, error) && stage(folder, files, names, error) &&
                    move_into_place(folder, names, error);
    g_autoptr(GPtrArray) all = lb_sorted_keys(ours);
    LB_EACH (const char, name, all) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *staged = g_strconcat(path, STAGED, NULL);
        (void)unlink(staged);
        if (replaced && !g_hash_table_contains(files, name))
            (void)unlink(path);
    }
    return replaced && write_manifest(manifest, files, error);
}

bool lb_publish_site(const char *folder, GHashTable *files, GError **error)
{
    int lock = lock_folder(folder, error);
    if (lock < 0)
        return false;
    bool replaced = replace_site(folder, files, error);
    close(lock);
    return replaced;
}
