#include "ingest/place/gather.h"

#include "core/base/json.h"
#include "core/base/options.h"
#include "core/base/text.h"
#include "core/model/seal.h"
#include "core/model/signs.h"
#include "core/model/spellings.h"
#include "core/model/unread.h"
#include "ingest/devices/device_file.h"
#include "ingest/io/file_name.h"
#include "ingest/place/names.h"
#include "ingest/tree/scan.h"

typedef struct {
    LbGathering *gathering;
    const LbRequest *request;
    LbNotifier *notifier;
    GHashTable *arrivals; /* by build and lane */
    LbStrings *passed_over;
} Gatherer;

static LbArrival *arrival_for(Gatherer *gatherer, const LbPlacement *placement)
{
    /* What names the build of a file says more than what names that of a folder. */
    const char **origin = &gatherer->gathering->build_origin;
    g_autofree char *build = lb_request_build(gatherer->request, placement->night,
                                              placement->found->source || !*origin ? origin : NULL);
    g_autofree char *key = g_strconcat(build, "\n", placement->lane, NULL);
    LbArrival *arrival = g_hash_table_lookup(gatherer->arrivals, key);
    if (!arrival) {
        arrival = lb_request_arrival(gatherer->request, placement->night, placement->lane);
        g_hash_table_insert(gatherer->arrivals, g_steal_pointer(&key), arrival);
    }
    return arrival;
}

/* Returns whether it is to be stored with its run. */
static bool report_passed_over(Gatherer *gatherer, const LbRoot *root, LbSource *source)
{
    const char *reason = lb_array_at(source->warnings, 0),
               *format = lb_unread_format(source->facts);
    bool raises_doubt = lb_facts_raise_doubt(source->facts);
    if (lb_import_has_read(gatherer->gathering->import, source->path))
        return false;
    if (lb_path_is_feature_list(source->path) && reason) {
        lb_notify(gatherer->notifier, LB_NOTICE_ERROR, "%s: %s", source->path, reason);
        return false;
    }
    g_autofree char *looks = format ? g_strconcat("it looks like ", format, NULL) : NULL;
    reason = looks ? looks : reason;
    if (!root->is_container)
        lb_notify(gatherer->notifier, LB_NOTICE_ERROR,
                  "%s: not a result file in any format that litboard reads%s%s", source->path,
                  reason ? ": " : "", reason ? reason : "");
    else if (!raises_doubt && !lb_signs_of(source->facts).tool_failures)
        lb_strings_add(gatherer->passed_over, source->path);
    /* Why a reader gave it up is of no interest. */
    if (!lb_json_text(source->facts, "problem"))
        g_ptr_array_set_size(source->warnings, 0);
    return root->is_container || raises_doubt;
}

static void report_source(LbNotifier *notifier, const LbSource *source)
{
    LB_EACH (const char, warning, source->warnings)
        lb_notify(notifier, LB_NOTICE_WARNING, "%s: %s", source->path, warning);
    if (lb_source_is_broken(source))
        lb_notify(notifier, LB_NOTICE_ERROR, "%s: %s", source->path,
                  lb_json_text(source->facts, "problem"));
    else if (lb_source_is_results(source) && !source->claims->len &&
             !json_object_get(source->facts, "counted"))
        lb_notify(notifier, LB_NOTICE_WARNING, "%s: it has no test cases", source->path);
    else if (source->attempt > 1 && lb_source_unnamed(source))
        lb_notify(notifier, LB_NOTICE_WARNING,
                  "%s: this retry does not name the tests that passed, so their failures stand; "
                  "run lit without -s",
                  source->path);
}

static bool names_a_lane(const GPtrArray *placements)
{
    LB_EACH (const LbPlacement, placement, placements)
        if (placement->lane)
            return true;
    return false;
}

static bool gather_root(Gatherer *gatherer, const LbRoot *root, const GPtrArray *placements,
                        GError **error)
{
    const LbRequest *request = gatherer->request;
    if (root->is_container && root->absolute && !names_a_lane(placements))
        g_ptr_array_add(gatherer->gathering->no_lanes, g_path_get_basename(root->absolute));
    LB_EACH (LbPlacement, placement, placements) {
        LbSource *source = placement->found->source;
        if (source && lb_source_is_passed_over(source) &&
            (!report_passed_over(gatherer, root, source) || !placement->lane))
            continue;
        if (source && lb_json_flag(source->facts, "after_members")) {
            report_source(gatherer->notifier, source);
            continue;
        }
        if (source && !placement->lane)
            return lb_fail(error, "standard input needs --lane NAME");
        /* With --lane, only a wholly empty folder stands for a run by itself. */
        if (!placement->lane ||
            (!source && lb_options_has(request->options, "lane") && placements->len > 1))
            continue;
        LbArrival *arrival = arrival_for(gatherer, placement);
        arrival->has_folder |= !source;
        arrival->of_device |= placement->found->devices != NULL;
        if (!source)
            continue;
        if (placement->found->devices)
            lb_notify(gatherer->notifier, LB_NOTICE_NOTE,
                      "%s: it ran the same tests on several devices; this one is lane '%s'",
                      source->path, arrival->lane);
        source->name = g_steal_pointer(&placement->name);
        source->attempt = request->attempt;
        lb_source_locate(source, root->is_container);
        report_source(gatherer->notifier, source);
        g_ptr_array_add(arrival->sources, g_steal_pointer(&placement->found->source));
    }
    return true;
}

static bool gather_roots(Gatherer *gatherer, LbRequest *request, const GPtrArray *roots,
                         GError **error)
{
    g_autoptr(GPtrArray) placed = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    const char *night = NULL;
    LB_EACH (const LbRoot, root, roots) {
        GPtrArray *placements = lb_place(root, lb_options_get(request->options, "lane"),
                                         request->lane_by, gatherer->notifier);
        g_ptr_array_add(placed, placements);
        LB_EACH (const LbPlacement, placement, placements) {
            /* Given several nights to read, --build picks one instead of naming them all. */
            if (request->for_reading && night && placement->night &&
                !lb_same(night, placement->night))
                request->build = NULL;
            night = placement->night ? placement->night : night;
        }
    }
    for (size_t i = 0; i < roots->len; i++)
        if (!gather_root(gatherer, roots->pdata[i], placed->pdata[i], error))
            return false;
    return true;
}

static bool has_telling_file(const LbArrival *arrival)
{
    LB_EACH (const LbSource, source, arrival->sources)
        if (source->format || lb_facts_raise_doubt(source->facts))
            return true;
    return false;
}

/* A folder may hold a whole build tree, and only a count is kept of most of that. */
static void trim_passed_over(LbArrival *arrival)
{
    enum { MOST_KEPT = 50 };
    GPtrArray *kept = g_ptr_array_new_with_free_func((GDestroyNotify)lb_source_free);
    LbSource *last = NULL;
    int64_t count = 0;
    gsize size;
    g_autofree LbSource **all = (LbSource **)g_ptr_array_steal(arrival->sources, &size);
    for (gsize i = 0; i < size; i++) {
        bool harmless = lb_source_is_passed_over(all[i]) && !lb_facts_raise_doubt(all[i]->facts);
        if (harmless && ++count > MOST_KEPT) {
            lb_source_free(all[i]);
            continue;
        }
        last = harmless ? all[i] : last;
        g_ptr_array_add(kept, all[i]);
    }
    g_ptr_array_extend_and_steal(arrival->sources, kept);
    if (last && count > MOST_KEPT)
        lb_json_set_int(last->facts, "more", count - MOST_KEPT);
}

static bool add_device_files(LbArrival *arrival, const LbRequest *request, const LbConfig *config,
                             GError **error)
{
    LB_EACH (const char, path, lb_options_all(request->options, "features")) {
        LbSource *source = lb_read_device_file(path, config, error);
        if (!source)
            return false;
        source->attempt = request->attempt;
        g_ptr_array_add(arrival->sources, source);
    }
    return true;
}

bool lb_gather(LbGathering *gathering, const char *const *paths, LbRequest *request,
               const LbConfig *config, LbNotifier *notifier, GError **error)
{
    *gathering =
        (LbGathering){.runs = g_ptr_array_new_with_free_func((GDestroyNotify)lb_arrival_free),
                      .resultless = g_ptr_array_new_with_free_func((GDestroyNotify)lb_arrival_free),
                      .no_lanes = lb_strings_new(),
                      .trees = lb_trees_new(),
                      .import = lb_import_new(),
                      .names = lb_name_pool_new()};
    LB_EACH (const char, folder, lb_options_all(request->options, "tests"))
        if (!lb_scan_trees(folder, config, !lb_options_has(request->options, "no-git"),
                           gathering->trees, notifier, error))
            return false;
    g_autoptr(GPtrArray) roots =
        lb_walk(paths, config, gathering->import, gathering->names, notifier, error);
    if (!roots)
        return false;
    g_autoptr(GHashTable) arrivals = lb_table_new(NULL);
    g_autoptr(LbStrings) passed_over = lb_strings_new();
    Gatherer gatherer = {gathering, request, notifier, arrivals, passed_over};
    bool good = gather_roots(&gatherer, request, roots, error);
    bool has_addresses = lb_names_have_address(lb_name_pool_names(gathering->names), config);
    g_autoptr(GPtrArray) keys = lb_sorted_keys(arrivals);
    LB_EACH (const char, key, keys) {
        LbArrival *arrival = g_hash_table_lookup(arrivals, key);
        trim_passed_over(arrival);
        if (has_addresses)
            lb_number_arriving_addresses(arrival, config);
        lb_settle_names(arrival);
        bool is_run = lb_arrival_has_results(arrival) ||
                      (has_telling_file(arrival) && lb_options_has(request->options, "lane"));
        g_ptr_array_add(is_run ? gathering->runs : gathering->resultless, arrival);
        good = good && add_device_files(arrival, request, config, error);
    }
    if (passed_over->len) {
        g_autofree char *names = lb_strings_join(passed_over, ", ", 3);
        lb_notify(notifier, LB_NOTICE_NOTE, "passed over %s with no results: %s",
                  lb_count(passed_over->len, "file").text, names);
    }
    lb_import_take_runs(gathering->import, gathering->runs, notifier);
    return good;
}

bool lb_gathering_has_unread(const LbGathering *gathering)
{
    LB_EACH (const LbArrival, folder, gathering->resultless)
        LB_EACH (const LbSource, source, folder->sources)
            if (lb_facts_raise_doubt(source->facts))
                return true;
    return false;
}

void lb_gathering_clear(LbGathering *gathering)
{
    g_clear_pointer(&gathering->runs, g_ptr_array_unref);
    g_clear_pointer(&gathering->resultless, g_ptr_array_unref);
    g_clear_pointer(&gathering->no_lanes, g_ptr_array_unref);
    g_clear_pointer(&gathering->import, lb_import_free);
    g_clear_pointer(&gathering->trees, g_ptr_array_unref);
    g_clear_pointer(&gathering->names, lb_name_pool_free);
}
