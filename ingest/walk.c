#include "ingest/walk.h"

#include "core/model/origin.h"
#include "core/model/seal.h"
#include "ingest/io/bounds.h"
#include "ingest/io/file_name.h"
#include "ingest/io/unpack.h"
#include "ingest/recognise.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { MOST_THREADS = 8 };

/* One file on disk. */
typedef struct {
    LbRoot *root;
    char *path, *relative;
    size_t size;
    bool is_archive;
    GPtrArray *found;
    const LbConfig *config;
    LbImport *import;
    LbNamePool *names;
} Task;

static void free_found(void *data)
{
    LbFound *found = data;
    g_strfreev(found->place);
    lb_source_free(found->source);
    g_free(found->devices);
    g_free(found);
}

static void free_root(void *data)
{
    LbRoot *root = data;
    g_free(root->path);
    g_free(root->absolute);
    g_ptr_array_unref(root->found);
    g_free(root);
}

static void free_task(void *data)
{
    Task *task = data;
    g_free(task->path);
    g_free(task->relative);
    g_clear_pointer(&task->found, g_ptr_array_unref);
    g_free(task);
}

/* Version control, and what macOS adds to archives. */
static bool is_hidden(const char *name)
{
    return *name == '.' || lb_same(name, "__MACOSX");
}

static void add_found(GPtrArray *all, const char *relative, LbSource *source, char *devices)
{
    g_autofree char *line = lb_text_line(relative);
    g_auto(GStrv) parts = lb_text_split(line, "/");
    GPtrArray *place = g_ptr_array_new();
    bool hidden = false;
    LB_EACH_STRING (part, parts) {
        if (lb_same(part, ".") || lb_same(part, ".."))
            continue;
        hidden |= is_hidden(part);
        g_ptr_array_add(place, g_strdup(part));
    }
    g_ptr_array_add(place, NULL);
    LbFound *found = g_new0(LbFound, 1);
    *found = (LbFound){(char **)g_ptr_array_free(place, false), source, devices};
    if (hidden)
        free_found(found);
    else
        g_ptr_array_add(all, found);
}

/* An archive may break between members, and what it lost may be that lane's next shard. */
static void doubt_last_results(const GPtrArray *found)
{
    LbSource *last = NULL;
    LB_EACH (const LbFound, member, found)
        if (member->source && lb_source_is_results(member->source))
            last = member->source;
    if (last && !lb_json_text(last->facts, "problem"))
        lb_source_doubt(last, "its archive breaks off after it");
}

/* A glob may match from any folder on. */
static bool is_ignored(const LbConfig *config, const char *relative)
{
    g_auto(GStrv) globs = lb_setting_list(lb_config_section(config, "ingest", ""), "ignore");
    g_autofree char *path = g_strconcat("/", relative, NULL);
    LB_EACH_STRING (glob, *relative ? globs : NULL) {
        g_autofree char *anywhere =
            g_strconcat("*/", glob, g_str_has_suffix(glob, "/") ? "*" : "", NULL);
        if (g_pattern_match_simple(anywhere, path))
            return true;
    }
    return false;
}

static void read_member(const char *member, LbStream *bytes, size_t size, void *data)
{
    Task *task = data;
    task->is_archive |= member != NULL;
    g_autofree char *folder = lb_path_without_extensions(task->relative);
    g_autofree char *relative =
        member ? g_build_filename(folder, member, NULL) : g_strdup(task->relative);
    if (!bytes) {
        add_found(task->found, relative, NULL, NULL);
        return;
    }
    const char *file = lb_same(task->path, "-") ? LB_STANDARD_INPUT : task->path;
    g_autofree char *path = member ? g_strdup_printf("%s:%s", file, member) : g_strdup(file);
    g_autoptr(LbSource) source = lb_source_new(path);
    g_autoptr(GPtrArray) by_device = g_ptr_array_new_with_free_func((GDestroyNotify)lb_source_free);
    g_autoptr(GPtrArray) beside = g_ptr_array_new_with_free_func((GDestroyNotify)lb_source_free);
    LbReading reading = {
        .config = task->config, .source = source, .by_device = by_device, .beside = beside};
    if (!is_ignored(task->config, relative) && !is_ignored(task->config, task->relative))
        lb_recognise(&reading, bytes, size, !*relative, task->import);
    if (!member && task->is_archive && lb_source_is_broken(source)) {
        lb_json_set_flag(source->facts, "after_members", true);
        doubt_last_results(task->found);
    }
    /* A damaged archive stands for the folder that it would have been. */
    if (!member && *relative && lb_source_is_broken(source) && lb_path_is_archive(relative)) {
        g_autofree char *name = g_path_get_basename(relative);
        g_free(relative);
        relative = g_build_filename(folder, name, NULL);
    }
    while (beside->len)
        add_found(task->found, relative, g_ptr_array_steal_index(beside, 0), NULL);
    if (!by_device->len)
        add_found(task->found, relative, g_steal_pointer(&source), NULL);
    while (by_device->len) {
        LbSource *part = g_ptr_array_steal_index(by_device, 0);
        add_found(task->found, relative, part, g_steal_pointer(&part->name));
    }
}

static void run_task(void *data, void *done)
{
    Task *task = data;
    g_autoptr(LbStream) bytes = lb_stream_open(task->path);
    lb_unpack_each(bytes, task->size, read_member, task);
    /* Sealing hashes every claim, so it is done here, in parallel. A broken file is known by its
     * name. */
    LB_EACH (const LbFound, found, task->found) {
        if (found->source && found->source->format && !lb_source_is_broken(found->source)) {
            lb_source_seal(found->source);
            lb_name_pool_share(task->names, found->source);
        }
    }
    g_async_queue_push(done, task);
}

static void add_task(GPtrArray *tasks, LbRoot *root, const char *path, const char *relative,
                     size_t size)
{
    Task *task = g_new0(Task, 1);
    *task = (Task){.root = root,
                   .path = g_strdup(path),
                   .relative = g_strdup(relative),
                   .size = size,
                   .found = g_ptr_array_new_with_free_func(free_found)};
    g_ptr_array_add(tasks, task);
}

/* Like "latest", whose files are read under their own name. */
static bool links_to_sibling(const char *path, const char *real_folder)
{
    g_autofree char *target =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? realpath(path, NULL) : NULL;
    g_autofree char *parent = target ? g_path_get_dirname(target) : NULL;
    return lb_same(parent, real_folder);
}

/* `entered` keeps a link back to a parent folder from being followed forever. */
static bool list_folder(GPtrArray *tasks, LbRoot *root, const char *relative, GHashTable *entered,
                        GError **error)
{
    g_autofree char *folder = g_build_filename(root->path, relative, NULL);
    g_autofree char *real = realpath(folder, NULL);
    if (!real || !g_hash_table_add(entered, g_strdup(real)))
        return true;
    if (g_hash_table_size(entered) > LB_DEEPEST_FOLDER)
        return lb_fail(error, "%s: folders nest deeper than the limit of %d", root->path,
                       LB_DEEPEST_FOLDER);
    g_autoptr(GDir) directory = g_dir_open(folder, 0, error);
    if (!directory)
        return false;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(directory));)
        if (!is_hidden(name))
            g_ptr_array_add(names, g_build_filename(relative, name, NULL));
    g_ptr_array_sort(names, lb_compare_strings);
    add_found(root->found, relative, NULL, NULL);
    LB_EACH (const char, name, names) {
        g_autofree char *path = g_build_filename(root->path, name, NULL);
        struct stat status = {0};
        if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
            add_task(tasks, root, path, name, (size_t)status.st_size);
        else if (S_ISDIR(status.st_mode) && !links_to_sibling(path, real) &&
                 !list_folder(tasks, root, name, entered, error))
            return false;
    }
    g_hash_table_remove(entered, real);
    return true;
}

static bool add_root(GPtrArray *roots, GPtrArray *tasks, const char *path, GError **error)
{
    struct stat status = {0};
    bool is_input = lb_same(path, "-");
    if (!is_input && stat(path, &status) != 0)
        return lb_fail(error, "%s: %s", path, g_strerror(errno));
    LbRoot *root = g_new0(LbRoot, 1);
    *root = (LbRoot){g_strdup(path), is_input ? NULL : g_canonicalize_filename(path, NULL),
                     S_ISDIR(status.st_mode), false, g_ptr_array_new_with_free_func(free_found)};
    g_ptr_array_add(roots, root);
    g_autoptr(GHashTable) entered = lb_table_new(NULL);
    if (root->is_container)
        return list_folder(tasks, root, "", entered, error);
    add_task(tasks, root, path, "", (size_t)status.st_size);
    return true;
}

static void run_tasks(const GPtrArray *tasks, LbNotifier *notifier)
{
    enum { PROGRESS_INTERVAL_US = 250 * 1000 };
    g_autoptr(GAsyncQueue) done = g_async_queue_new();
    GThreadPool *pool = g_thread_pool_new(
        run_task, done, (int)MIN(g_get_num_processors(), MOST_THREADS), true, NULL);
    size_t total = 0, finished = 0;
    LB_EACH (Task, task, tasks) {
        total += task->size;
        g_thread_pool_push(pool, task, NULL);
    }
    int64_t start = g_get_monotonic_time(), reported = start;
    for (guint files = 0; files < tasks->len;) {
        const Task *task = g_async_queue_timeout_pop(done, PROGRESS_INTERVAL_US);
        files += task != NULL;
        finished += task ? task->size : 0;
        if (g_get_monotonic_time() - reported < PROGRESS_INTERVAL_US)
            continue;
        reported = g_get_monotonic_time();
        lb_notify(notifier, LB_NOTICE_PROGRESS, "reading: %u of %u files, %zu of %zu MiB, %d s",
                  files, tasks->len, finished / LB_MIB, total / LB_MIB,
                  (int)((reported - start) / G_USEC_PER_SEC));
    }
    g_thread_pool_free(pool, false, true);
}

GPtrArray *lb_walk(const char *const *paths, const LbConfig *config, LbImport *import,
                   LbNamePool *names, LbNotifier *notifier, GError **error)
{
    g_autoptr(GPtrArray) roots = g_ptr_array_new_with_free_func(free_root);
    g_autoptr(GPtrArray) tasks = g_ptr_array_new_with_free_func(free_task);
    LB_EACH_STRING (path, paths)
        if (!add_root(roots, tasks, path, error))
            return NULL;
    LB_EACH (Task, task, tasks) {
        task->config = config;
        task->import = import;
        task->names = names;
    }
    run_tasks(tasks, notifier);
    LB_EACH (Task, task, tasks) {
        task->root->is_archive |= task->is_archive && !*task->relative;
        task->root->is_container |= task->root->is_archive;
        g_ptr_array_extend_and_steal(task->root->found, g_steal_pointer(&task->found));
    }
    return g_steal_pointer(&roots);
}
