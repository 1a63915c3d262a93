#include "audit/answers/matrix.h"

static json_t *run_with_files(LbStore *store, const LbRun *run)
{
    json_t *json = json_pack("{s:s, s:s}", "branch", run->build->branch, "lane", run->lane);
    json_object_update_new(json, lb_run_json(store, run));
    json_t *files = lb_json_list(json, "files");
    g_autoptr(GPtrArray) sources = lb_store_sources(store, run->id);
    LB_EACH (const LbStoredSource, source, sources)
        json_array_append_new(files,
                              json_pack("{s:s, s:s, s:i, s:I, s:s?}", "name", source->name,
                                        "format", lb_format_name(source->format), "attempt",
                                        source->attempt, "tests", (json_int_t)source->claims->len,
                                        "problem", lb_json_text(source->facts, "problem")));
    return json;
}

json_t *lb_runs(LbStore *store, const char *branch, const char *build, const char *lane,
                GError **error)
{
    json_auto_t *runs = json_array();
    json_auto_t *branches = branch ? json_pack("[s]", branch) : lb_store_branches(store);
    LB_EACH_JSON (name, branches) {
        g_autoptr(GPtrArray) builds = lb_store_builds(store, json_string_value(name));
        LB_EACH (const LbBuild, candidate, builds)
            LB_EACH (const LbRun, run,
                     !build || lb_same(build, candidate->name) ? candidate->runs : NULL)
                if (!lane || lb_same(lane, run->lane))
                    json_array_append_new(runs, run_with_files(store, run));
    }
    if (!json_array_size(runs) && (branch || build || lane)) {
        lb_fail(error,
                "no stored run has that branch, build and lane; 'litboard runs' lists them all");
        return NULL;
    }
    return json_pack("{s:O}", "runs", runs);
}
