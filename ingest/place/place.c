#include "ingest/place/place.h"

#include "core/base/date.h"
#include "core/model/overlap.h"
#include "ingest/io/file_name.h"

typedef struct {
    LbPlacement placement;
    char **rest; /* of its place, below any date or wrapping folder */
} Item;

static void free_item(void *data)
{
    LbPlacement *placement = data;
    g_free(placement->night);
    g_free(placement->lane);
    g_free(placement->name);
    g_free(placement);
}

static bool is_date(const char *name)
{
    int64_t time;
    return lb_date_of_name(name, &time);
}

/* The name of the folder `levels` above the root, or of the root itself. */
static char *ancestor(const LbRoot *root, int levels)
{
    g_autofree char *path = g_strdup(root->absolute ? root->absolute : "/");
    for (int i = 0; i < levels; i++) {
        g_autofree char *child = path;
        path = g_path_get_dirname(child);
    }
    g_autofree char *name = levels == 0 && (root->is_archive || !root->is_container)
                                ? lb_path_stem(path)
                                : g_path_get_basename(path);
    return lb_same(name, "/") ? g_strdup("") : lb_text_line(name);
}

static size_t folder_count(const Item *item)
{
    size_t count = g_strv_length(item->rest);
    return item->placement.found->source && count ? count - 1 : count;
}

static void find_night(Item *item, const LbRoot *root)
{
    for (size_t i = 0; i < folder_count(item); i++) {
        /* CTest keeps its one run in Testing/DATE. */
        if (!is_date(item->rest[i]) || (i && lb_same(item->rest[i - 1], "Testing")))
            continue;
        const LbSource *source = item->placement.found->source;
        bool lane_is_above =
            i && i + 1 == folder_count(item) && source && lb_path_is_generic(source->path);
        item->placement.night = g_strdup(item->rest[i]);
        item->rest += lane_is_above ? i - 1 : i + 1;
        return;
    }
    /* Else the root's own folder may be the night, or the one above it. */
    int own = root->is_container ? 0 : 1;
    for (int levels = own; levels <= own + 1 && !item->placement.night; levels++) {
        g_autofree char *name = ancestor(root, levels);
        if (is_date(name))
            item->placement.night = g_steal_pointer(&name);
    }
}

static bool always(G_GNUC_UNUSED const LbSource *a, G_GNUC_UNUSED const LbSource *b)
{
    return true;
}

static bool results_overlap(const GPtrArray *items)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    LB_EACH (const Item, item, items)
        if (item->placement.found->source && !item->placement.found->devices)
            g_ptr_array_add(sources, item->placement.found->source);
    const LbSource *earlier, *later;
    return lb_find_overlap(sources, 0, always, &earlier, &later);
}

/* Whether two of a wrapping folder's subfolders look like lanes, in whatever formats. */
static bool subfolders_are_lanes(const GPtrArray *items)
{
    const Item *first = NULL;
    LB_EACH (const Item, item, items) {
        const LbSource *source = item->placement.found->source;
        if (!source || !lb_source_is_results(source) || folder_count(item) < 2)
            continue;
        first = first ? first : item;
        const LbSource *other = first->placement.found->source;
        if (!lb_same(first->rest[1], item->rest[1]) &&
            (lb_sources_overlap(other, source) || !other->claims->len || !source->claims->len))
            return true;
    }
    return results_overlap(items);
}

/* `tar czf lanes.tgz lanes` wraps everything in one folder, which is not a lane. */
static void unwrap_archive(const GPtrArray *items, const char *archive_name)
{
    const char *wrapper = NULL;
    LB_EACH (const Item, item, items) {
        if (!*item->rest && !item->placement.found->source)
            continue;
        if (!folder_count(item) || (wrapper && !lb_same(wrapper, *item->rest)))
            return;
        wrapper = *item->rest;
    }
    if (!wrapper || (!lb_same(wrapper, archive_name) && !lb_path_is_generic(wrapper) &&
                     !subfolders_are_lanes(items)))
        return;
    LB_EACH (Item, item, items)
        item->rest += *item->rest != NULL;
}

static char *file_lane(const Item *item, const LbRoot *root)
{
    static GRegex *device_suffix;
    g_autofree char *stem =
        *item->rest ? lb_path_stem(item->rest[folder_count(item)]) : ancestor(root, 0);
    return g_regex_replace_literal(
        lb_regex(&device_suffix, "(?i)(?<=.)[-_.](features|" LB_LISTING_NAME ")$"), stem, -1, 0, "",
        0, NULL);
}

/* The folder that a file lies in, or NULL if that is no name for a lane. */
static char *folder_lane(const Item *item, const LbRoot *root)
{
    size_t folders = folder_count(item);
    g_autofree char *name =
        folders ? g_strdup(item->rest[folders - 1]) : ancestor(root, !root->is_container);
    bool under_night =
        !folders && item->rest != item->placement.found->place && item->placement.night;
    return *name && !under_night && !lb_same(name, item->placement.night) ? g_steal_pointer(&name)
                                                                          : NULL;
}

static char *lane_of(const Item *item, const LbRoot *root, LbLaneBy by, bool loose_files_overlap)
{
    const LbSource *source = item->placement.found->source;
    if (!source)
        return folder_count(item) == 1 && by != LB_LANE_BY_FILE ? g_strdup(*item->rest) : NULL;
    if (by == LB_LANE_BY_CONTENT && folder_count(item))
        return g_strdup(*item->rest);
    if (!root->absolute)
        return NULL;
    g_autofree char *folder = folder_lane(item, root);
    bool by_file = by == LB_LANE_BY_FILE || !folder;
    if (by == LB_LANE_BY_CONTENT)
        by_file |= root->is_container ? loose_files_overlap : !lb_path_is_generic(source->path);
    return by_file ? file_lane(item, root) : g_steal_pointer(&folder);
}

static void place_night(const GPtrArray *items, const LbRoot *root, const char *lane, LbLaneBy by,
                        LbNotifier *notifier)
{
    g_autoptr(GPtrArray) loose = g_ptr_array_new();
    LB_EACH (Item, item, items)
        if (!folder_count(item))
            g_ptr_array_add(loose, item);
    bool overlap = !lane && by == LB_LANE_BY_CONTENT && results_overlap(loose);
    if (overlap)
        lb_notify(notifier, LB_NOTICE_NOTE,
                  "%s: its files hold the same tests, so each file's name is a lane", root->path);
    LB_EACH (Item, item, items) {
        LbPlacement *placement = &item->placement;
        const LbFound *found = placement->found;
        g_autofree char *own = lane ? g_strdup(lane) : lane_of(item, root, by, overlap);
        placement->lane = own && lb_filled(found->devices)
                              ? g_strconcat(own, "@", found->devices, NULL)
                              : g_strdup(own);
        bool in_lane_folder = folder_count(item) && lb_same(own, *item->rest);
        if (found->source)
            placement->name = *item->rest ? g_strjoinv("/", item->rest + in_lane_folder)
                                          : g_path_get_basename(found->source->path);
    }
}

GPtrArray *lb_place(const LbRoot *root, const char *lane, LbLaneBy by, LbNotifier *notifier)
{
    GPtrArray *items = g_ptr_array_new_with_free_func(free_item);
    g_autoptr(GHashTable) nights = lb_table_new((GDestroyNotify)g_ptr_array_unref);
    LB_EACH (LbFound, found, root->found) {
        Item *item = g_new0(Item, 1);
        *item = (Item){{.found = found}, found->place};
        g_ptr_array_add(items, item);
        find_night(item, root);
        const char *night = item->placement.night ? item->placement.night : "";
        g_ptr_array_add(lb_array_named(nights, night, NULL), item);
    }
    g_autofree char *root_name = ancestor(root, 0);
    if (root->is_archive && g_hash_table_size(nights) == 1)
        unwrap_archive(items, root_name);
    g_autoptr(GPtrArray) names = lb_sorted_keys(nights);
    LB_EACH (const char, night, names)
        place_night(g_hash_table_lookup(nights, night), root, lane, by, notifier);
    /* A folder above the nights is no run of today's. */
    LB_EACH (LbPlacement, placement, names->len > 1 ? items : NULL)
        if (!placement->night && !placement->found->source)
            g_clear_pointer(&placement->lane, g_free);
    return items;
}
