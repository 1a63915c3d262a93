#include "ingest/results/gtest_json.h"

#include "ingest/results/gtest.h"

static void add_case(LbReading *reading, const json_t *suite, const json_t *json)
{
    g_autoptr(GString) output = g_string_new(NULL);
    const json_t *failures = json_object_get(json, "failures");
    LB_EACH_JSON (failure, failures)
        if (lb_json_text(failure, "failure"))
            g_string_append_printf(output, "%s\n", lb_json_text(failure, "failure"));
    const char *class = lb_json_text(json, "classname"), *result = lb_json_text(json, "result");
    LbCase test = {
        .group = lb_filled(class) ? class : lb_json_text(suite, "name"),
        .name = lb_json_text(json, "name"),
        .status = LB_PASS,
        .seconds = lb_seconds_of_json(json_object_get(json, "time")),
        .output = output->str,
    };
    if (json_array_size(failures)) {
        test.status = LB_FAIL;
    } else if (!lb_same(lb_json_text(json, "status"), "RUN") ||
               (result && !lb_same(result, "COMPLETED"))) {
        bool known = lb_same(result, "SKIPPED") || lb_same(result, "SUPPRESSED") ||
                     lb_same(lb_json_text(json, "status"), "NOTRUN");
        test.disabled = lb_same(result, "SUPPRESSED");
        test.status = known ? LB_UNSUPPORTED : LB_UNRESOLVED;
        test.reason = lb_json_text(json_array_get(json_object_get(json, "skipped"), 0), "message");
    } else if (lb_gtest_never_started(lb_json_text(json, "timestamp"))) {
        test.status = LB_UNSUPPORTED;
        test.reason = lb_gtest_warn_never_started(reading);
    }
    lb_reading_add(reading, &test);
}

bool lb_read_gtest_json(LbReading *reading, json_t *document, GError **error)
{
    const json_t *suites = json_object_get(document, "testsuites");
    if (!json_is_array(suites))
        return true;
    reading->source->format = LB_FORMAT_GTEST_JSON;
    LB_EACH_JSON (suite, suites) {
        LB_EACH_JSON (test, json_object_get(suite, "testsuite")) {
            if (!json_object_get(test, "status"))
                return lb_gtest_refuse_listing(error);
            add_case(reading, suite, test);
        }
    }
    return true;
}
