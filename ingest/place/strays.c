#include "ingest/place/strays.h"

#include "core/base/json.h"
#include "core/model/unread.h"
#include "ingest/io/file_name.h"

bool lb_folder_is_new_lane(const LbArrival *folder)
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

bool lb_share_strays(const LbArrival *folder, const GPtrArray *runs)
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
