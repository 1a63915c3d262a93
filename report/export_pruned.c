#include "report/export_pruned.h"

#include "audit/fleet/history.h"
#include "core/base/json.h"
#include "store/checkpoint.h"
#include "store/reaches.h"

static const char *name_of(const LbExport *export, uint32_t test)
{
    return lb_store_test_names(export->store)->pdata[test];
}

/* Ids depend on the order of arrival, and an export must not. */
static void sort_by_name(const LbExport *export, GArray *tests)
{
    lb_array_sort(tests, lb_compare_tests, (void *)lb_store_test_names(export->store));
}

static int64_t add_kept(const LbExport *export, const LbRun *run)
{
    size_t test_count = lb_store_test_names(export->store)->len;
    g_autofree LbCell *cells = lb_store_cells(export->store, run, test_count);
    g_autoptr(LbReaches) reaches = lb_store_reaches(export->store, run);
    g_autoptr(GArray) tests = g_array_new(false, false, sizeof(uint32_t));
    LB_EACH_LISTED (test, cells, cells, test_count)
        g_array_append_val(tests, test);
    sort_by_name(export, tests);
    int64_t count = 0;
    LB_EACH_TEST (test, tests) {
        lb_export_row(
            export, "kept",
            json_pack("{s:s, s:s, s:i, s:s*, s:s*, s:I}", "test", name_of(export, test), "status",
                      lb_cell_name(cells[test]), "hollow", lb_cell_hollow(cells[test]), "reason",
                      lb_store_text(export->store, lb_store_reason(export->store, run, test)),
                      "detail", g_quark_to_string(lb_reach_of(reaches, test)), "count",
                      (json_int_t)count++));
    }
    return count;
}

static const char *build_name(const GPtrArray *builds, LbWhen when)
{
    return when ? lb_build_at(builds, when)->name : NULL;
}

static json_t *drop_json(const GPtrArray *builds, LbDrop drop)
{
    if (!drop.devices)
        return NULL;
    return json_pack("{s:s, s:s, s:s, s:i}", "devices", g_quark_to_string(drop.devices), "proved",
                     build_name(builds, drop.proved), "since", build_name(builds, drop.since),
                     "was", drop.was.bits);
}

static json_t *record_json(const GPtrArray *builds, const LbRecord *record)
{
    return json_pack("{s:s*, s:s*, s:s*, s:s*, s:s*, s:I, s:I, s:i, s:i, s:b, s:b, s:s*, s:o*}",
                     "proved", build_name(builds, record->proved), "executed",
                     build_name(builds, record->executed), "good", build_name(builds, record->good),
                     "first_bad", build_name(builds, record->first_bad), "lost",
                     build_name(builds, record->lost), "flips", (json_int_t)record->flips,
                     "retries", (json_int_t)record->retries, "proof", record->proof.bits, "instead",
                     record->instead.bits, "watched", record->watched, "closed", record->closed,
                     "reach", g_quark_to_string(record->reach), "drop",
                     drop_json(builds, record->drop));
}

static int64_t add_checkpoint(const LbExport *export, const GPtrArray *builds, const LbRun *run)
{
    int64_t count = 0;
    g_autoptr(LbCheckpoint) checkpoint = lb_store_checkpoint(export->store, builds, run);
    const LbRecord *records = (const LbRecord *)checkpoint->records->data;
    g_autoptr(GArray) tests = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t test = 1; test < checkpoint->records->len; test++)
        if (!lb_record_is_blank(&records[test]))
            g_array_append_val(tests, test);
    sort_by_name(export, tests);
    LB_EACH_TEST (test, tests)
        lb_export_row(export, "record",
                      lb_with_detail(json_pack("{s:s, s:I}", "test", name_of(export, test), "count",
                                               (json_int_t)count++),
                                     record_json(builds, &records[test])));
    for (size_t i = 0; i < checkpoint->moves->len; i++) {
        LbMove move = g_array_index(checkpoint->moves, LbMove, i);
        lb_export_row(export, "move",
                      lb_with_detail(json_pack("{s:s, s:I}", "test", name_of(export, move.to),
                                               "count", (json_int_t)count++),
                                     json_pack("{s:s, s:s*}", "from", name_of(export, move.from),
                                               "build", build_name(builds, move.when))));
    }
    return count;
}

static json_t *summary_json(LbStore *store, const LbRun *run)
{
    json_t *json = lb_declared_json(store, run);
    json_object_update_new(
        json, json_pack("{s:s, s:s*, s:b, s:o, s:o, s:I, s:I, s:I, s:I, s:b, s:[]}", "ran_as",
                        lb_mode_name(run->mode), "problem", run->problem, "outputs", run->outputs,
                        "counts", lb_counts_to_json(run->counts), "unnamed",
                        lb_counts_to_json(run->unnamed), "executed", (json_int_t)run->executed,
                        "failed", (json_int_t)run->failed, "hollow", (json_int_t)run->hollow, "ms",
                        (json_int_t)run->ms, "trace", run->pruning == LB_TRACE, "devices"));
    json_object_update_new(json, json_pack("{s:o*}", "signs", lb_signs_to_json(&run->signs)));
    g_autoptr(GPtrArray) devices = lb_store_devices(store, run);
    LB_EACH (const LbDevice, device, devices)
        json_array_append_new(lb_json_list(json, "devices"), lb_device_to_json(device));
    return json;
}

void lb_export_pruned(LbExport export, const GPtrArray *builds, const LbRun *run)
{
    export.version = 2;
    export.lane = run ? run->lane : "";
    json_t *detail =
        run ? summary_json(export.store, run) : json_pack("{s:b}", "dated", export.build->dated);
    /* The counts let the import notice a missing row. */
    if (run && run->pruning && run->has_cells)
        lb_json_set_int(detail, "kept", add_kept(&export, run));
    if (run && run->has_checkpoint)
        lb_json_set_int(detail, "checkpoint", add_checkpoint(&export, builds, run));
    lb_export_row(&export, "pruned", lb_with_detail(json_object(), detail));
}
