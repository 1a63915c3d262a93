#include "ingest/place/strays.h"

#include "core/base/json.h"
#include "core/base/options.h"
#include "core/base/text.h"
#include "core/model/seal.h"
#include "core/model/unread.h"
#include "ingest/io/file_name.h"
#include "store/read.h"

/* Whether a folder that is no known lane, and has no readable results, is a lane all the same. */
static bool is_new_lane(const LbArrival *folder)
{
    /* A feature list makes it a lane's, even on its first night. */
    LB_EACH (const LbSource, source, folder->has_folder ? folder->sources : NULL)
        if (!lb_source_is_passed_over(source) ||
            (lb_facts_raise_doubt(source->facts) && !lb_path_is_side_folder(folder->lane)))
            return true;
    return false;
}

static LbReadResults *results_of(const GPtrArray *runs, const LbArrival *folder)
{
    LbReadResults *read = lb_read_results_new();
    LB_EACH (const LbSource, stray, folder->sources)
        lb_read_results_expect(read, stray->facts);
    LB_EACH (const LbArrival, run, runs)
        LB_EACH (const LbSource, source, run->sources)
            for (size_t i = 0; i < source->claims->len; i++)
                lb_read_results_add(read, lb_source_claim(source, i)->name,
                                    lb_source_claim(source, i)->status);
    return read;
}

/* It may tell of several lanes, so it is judged here, by all of them, and not by each run. */
static LbSource *shared_copy(const LbSource *stray, const LbArrival *folder,
                             const LbReadResults *read)
{
    LbSource *copy = lb_source_new(stray->path);
    copy->name = g_build_filename("..", folder->has_folder ? folder->lane : "", stray->name, NULL);
    copy->attempt = stray->attempt;
    json_object_update(copy->facts, stray->facts);
    json_object_del(copy->facts, "unread");
    lb_json_set_flag(copy->facts, "shared", true);
    g_autofree char *lack = lb_read_results_lack(read, stray->facts);
    if (lack)
        lb_source_doubt(copy, "%s", lack);
    lb_source_locate(copy, stray->from_folder);
    return copy;
}

/* Gives its passed-over files to every run of its build. False if there is no such run. */
static bool share_strays(const LbArrival *folder, const GPtrArray *runs)
{
    g_autoptr(GPtrArray) same_build = g_ptr_array_new();
    LB_EACH (LbArrival, run, runs)
        if (lb_same(run->build, folder->build) && lb_same(run->branch, folder->branch))
            g_ptr_array_add(same_build, run);
    g_autoptr(LbReadResults) read = results_of(same_build, folder);
    LB_EACH (const LbSource, stray, folder->sources)
        LB_EACH (const LbArrival, run, lb_source_is_passed_over(stray) ? same_build : NULL)
            g_ptr_array_add(run->sources, shared_copy(stray, folder, read));
    return same_build->len > 0;
}

static bool is_known_lane(const LbArrival *folder, const LbGathering *gathering,
                          const LbConfig *config, LbStore *store)
{
    LB_EACH (const LbArrival, run, gathering->runs)
        if (lb_same(run->lane, folder->lane))
            return true;
    return lb_config_section(config, "lane", folder->lane) ||
           lb_store_has_lane(store, folder->branch, folder->lane) ||
           lb_store_has_lane(store, lb_options_branch(NULL), folder->lane);
}

static void drop_folder(LbArrival *folder, LbNotifier *notifier)
{
    LB_EACH (const LbSource, source, folder->sources)
        if (source->format)
            lb_notify(notifier, LB_NOTICE_WARNING,
                      "%s: passed over: it describes devices, and no lane '%s' has results; "
                      "put it in a lane's folder or give it with --features",
                      source->path, folder->lane);
    lb_arrival_free(folder);
}

static bool has_unread_results(const LbArrival *folder)
{
    LB_EACH (const LbSource, source, folder->sources)
        if (lb_facts_have_unread(source->facts))
            return true;
    return false;
}

/* The lanes LANE@DEVICE that a folder's results went to. */
static GPtrArray *device_lanes(const LbArrival *folder, const GPtrArray *runs)
{
    GPtrArray *lanes = g_ptr_array_new();
    LB_EACH (LbArrival, run, runs)
        if (run->of_device && lb_same(run->build, folder->build) &&
            lb_text_after(lb_text_after(run->lane, folder->lane), "@"))
            g_ptr_array_add(lanes, run);
    return lanes;
}

void lb_admit_resultless(LbGathering *gathering, const LbConfig *config, LbStore *store,
                         LbNotifier *notifier)
{
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    while (gathering->resultless->len) {
        LbArrival *folder = g_ptr_array_steal_index(gathering->resultless, 0);
        g_autoptr(GPtrArray) devices = device_lanes(folder, gathering->runs);
        if (devices->len && share_strays(folder, devices)) {
            drop_folder(folder, notifier);
            continue;
        }
        bool is_lane = is_new_lane(folder) || is_known_lane(folder, gathering, config, store);
        g_ptr_array_add(is_lane ? gathering->runs : others, folder);
    }
    g_autoptr(GPtrArray) lanes = g_ptr_array_new();
    g_ptr_array_extend(lanes, gathering->runs, NULL, NULL);
    LB_EACH (LbArrival, folder, others) {
        if (!share_strays(folder, lanes) && has_unread_results(folder)) {
            g_ptr_array_add(gathering->runs, folder);
        } else {
            lb_strings_add(gathering->no_lanes, folder->lane);
            drop_folder(folder, notifier);
        }
    }
}
