#include "ingest/results/ctrf.h"

static const char *code_of(const json_t *test)
{
    const char *status = lb_json_text(test, "status");
    if (lb_same(status, "passed"))
        return lb_json_flag(test, "flaky") || lb_json_int(test, "retries") > 0 ? "FLAKYPASS"
                                                                               : "PASS";
    if (lb_same(status, "failed"))
        return "FAIL";
    if (lb_same(status, "skipped") || lb_same(status, "pending"))
        return "UNSUPPORTED";
    return status ? status : "no status";
}

bool lb_read_ctrf(LbReading *reading, json_t *document, G_GNUC_UNUSED GError **error)
{
    const json_t *results = json_object_get(document, "results");
    const json_t *tests = json_object_get(results, "tests");
    if (!json_is_array(tests))
        return true;
    reading->source->format = LB_FORMAT_CTRF;
    LB_EACH_JSON (test, tests) {
        const json_t *suite = json_object_get(test, "suite"),
                     *ms = json_object_get(test, "duration");
        g_autofree char *class = json_is_string(suite) ? g_strdup(json_string_value(suite))
                                                       : lb_json_join(suite, " > ", 0);
        lb_reading_add_coded(
            reading,
            (LbCase){
                .group = *class ? class : lb_json_text(json_object_get(results, "tool"), "name"),
                .name = lb_json_text(test, "name"),
                .seconds = json_is_number(ms) ? json_number_value(ms) / 1000 : -1,
                .reason = lb_json_text(test, "message"),
                .output = lb_json_text(test, "trace"),
            },
            code_of(test));
    }
    int64_t counted = lb_json_int(json_object_get(results, "summary"), "tests");
    if (counted > (int64_t)json_array_size(tests))
        lb_source_doubt(reading->source, "its summary counts %s, and it lists %zu",
                        lb_count(counted, "test").text, json_array_size(tests));
    return true;
}
