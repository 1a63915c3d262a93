#include "report/answers/run_summary.h"

#include "core/base/date.h"

LbTone lb_status_tone(LbStatus status)
{
    if (lb_status_failed(status))
        return LB_BAD;
    if (status == LB_UNSUPPORTED || status == LB_EXCLUDED)
        return LB_FAINT;
    return status == LB_PASS ? LB_GOOD : LB_CAUTION;
}

json_t *lb_dated_build_json(LbDatedBuild build)
{
    if (!build.name)
        return json_null();
    return json_pack("{s:s, s:s}", "build", build.name, "date", lb_date_day(build.date).text);
}

json_t *lb_run_json(const LbRunSummary *summary)
{
    const LbRun *run = summary->run;
    json_t *json = json_pack(
        "{s:s, s:s, s:s, s:b, s:b, s:s?, s:I, s:I, s:I, s:I, s:o, s:o, s:s?, s:{}, s:[]}", "build",
        summary->build, "date", lb_date_day(summary->date).text, "mode", lb_mode_name(run->mode),
        "complete", lb_run_is_complete(run), "partial", run->partial, "problem", run->problem,
        "tests", (json_int_t)run->tests, "executed", (json_int_t)run->executed, "failed",
        (json_int_t)run->failed, "hollow", (json_int_t)lb_run_hollow(run), "counts",
        lb_counts_to_json(run->counts), "unnamed", lb_counts_to_json(run->unnamed), "url", run->url,
        "revisions", "devices");
    LB_EACH (const LbRevision, revision, summary->revisions)
        lb_json_set_text(lb_json_child(json, "revisions"), revision->repository, revision->commit);
    LB_EACH (const LbDevice, device, summary->devices) {
        json_t *description = lb_device_to_json(device);
        json_object_del(description, "families");
        json_array_append_new(lb_json_list(json, "devices"), description);
    }
    return json;
}

char *lb_run_state_text(const LbRunSummary *summary)
{
    const LbRun *run = summary->run;
    g_autoptr(LbStrings) parts = lb_strings_new();
    if (run->problem)
        lb_strings_printf(parts, "incomplete: %s", run->problem);
    else if (summary->fault)
        lb_strings_printf(parts, "broken: %s", summary->fault);
    else
        lb_strings_add(parts, run->partial ? "partial" : "complete");
    if (run->pruning)
        lb_strings_add(parts, "pruned");
    if (run->mode != LB_MODE_FULL)
        lb_strings_add(parts, lb_mode_name(run->mode));
    for (LbStatus status = LB_FAIL; status < LB_STATUS_END; status++)
        if (run->unnamed[status])
            lb_strings_printf(parts, "%s more %s not named", lb_number(run->unnamed[status]).text,
                              lb_status_name(status));
    return lb_strings_join(parts, "; ", 0);
}
