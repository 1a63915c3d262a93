#include "ingest/results/lit_json.h"

#include "core/model/test_name.h"
#include "ingest/results/lit_case.h"
#include "ingest/results/lit_gtest.h"

static void add_lit_test(LbReading *reading, const json_t *test, const json_t *metrics)
{
    lb_lit_add_case(reading,
                    (LbCase){
                        .name = lb_json_text(test, "name"),
                        .seconds = lb_seconds_of_json(json_object_get(test, "elapsed")),
                        .output = lb_json_text(test, "output"),
                        .metrics = metrics,
                    },
                    lb_json_text(test, "code"));
}

/* lit writes a test's micro-results just before it, as "NAME:key", with metrics. A real test can
 * be named so too, so such entries wait to see whether their parent comes. */
static void read_lit_test(LbReading *reading, json_t *test, json_t *waiting)
{
    const char *name = lb_json_text(test, "name");
    json_t *own_metrics = json_object_get(test, "metrics");
    const char *first = lb_json_text(json_array_get(waiting, 0), "name");
    bool is_parent = lb_text_after(lb_text_after(first, name), ":");
    if (!is_parent && strchr(lb_name_path(name), ':') &&
        (own_metrics || !lb_filled(lb_json_text(test, "output")))) {
        json_array_append(waiting, test);
        return;
    }
    json_auto_t *metrics = json_is_object(own_metrics) ? json_copy(own_metrics) : NULL;
    LB_EACH_JSON (entry, waiting) {
        const char *key = lb_text_after(lb_text_after(lb_json_text(entry, "name"), name), ":");
        if (!key) {
            add_lit_test(reading, entry, json_object_get(entry, "metrics"));
            continue;
        }
        if (!metrics)
            metrics = json_object();
        json_object_set(metrics, key, json_object_get(entry, "metrics"));
    }
    json_array_clear(waiting);
    add_lit_test(reading, test, metrics);
}

static const char *resultdb_code(const json_t *test, const char *output)
{
    const char *status = lb_json_text(test, "status");
    bool expected = lb_json_flag(test, "expected");
    if (lb_same(status, "PASS"))
        return json_is_false(json_object_get(test, "expected")) ? "XPASS" : "PASS";
    if (lb_same(status, "FAIL"))
        return expected ? "XFAIL" : "FAIL";
    if (lb_same(status, "ABORT"))
        return strstr(output, "Reached timeout") ? "TIMEOUT" : "UNRESOLVED";
    return lb_same(status, "SKIP") ? "UNSUPPORTED" : status;
}

static void read_resultdb_test(LbReading *reading, const json_t *test)
{
    const json_t *artifact =
        json_object_get(json_object_get(test, "artifacts"), "artifact-content-in-request");
    const char *encoded = lb_json_text(artifact, "contents");
    size_t size;
    g_autofree char *bytes = (char *)g_base64_decode(encoded ? encoded : "", &size);
    g_autoptr(GString) output = g_string_new(NULL);
    if (size)
        lb_text_append_visible(output, bytes, size, "\\");
    lb_lit_add_case(reading,
                    (LbCase){
                        .name = lb_json_text(test, "testId"),
                        .seconds = lb_seconds_of_json(json_object_get(test, "duration")),
                        .output = encoded ? output->str : NULL,
                    },
                    resultdb_code(test, output->str));
}

bool lb_read_lit_test(LbReading *reading, LbLitJson *lit, json_t *test, GError **error)
{
    LbSource *source = reading->source;
    if (lb_json_text(test, "name") && lb_json_text(test, "code")) {
        source->format = LB_FORMAT_LIT_JSON;
        if (!lit->waiting)
            lit->waiting = json_array();
        read_lit_test(reading, test, lit->waiting);
    } else if (lb_json_text(test, "testId") && lb_json_text(test, "status")) {
        source->format = LB_FORMAT_RESULTDB;
        read_resultdb_test(reading, test);
    } else {
        lit->has_foreign = true;
    }
    if (source->format && lit->has_foreign)
        return lb_fail(error, "an entry of \"tests\" has no name or no code");
    return true;
}

void lb_finish_lit_tests(LbReading *reading, const LbLitJson *lit, const json_t *document)
{
    LB_EACH_JSON (entry, lit->waiting)
        add_lit_test(reading, entry, json_object_get(entry, "metrics"));
    lb_json_set_flag(reading->source->facts, "outputs", true);
    lb_lit_gtest_settle(reading->source, &reading->signs);
    double seconds = lb_seconds_of_json(json_object_get(document, "elapsed"));
    if (reading->source->format == LB_FORMAT_LIT_JSON)
        reading->signs.wall_ms = (int64_t)CLAMP(seconds * 1000, 0, INT32_MAX);
    for (size_t i = 0; reading->signs.wall_ms && i < reading->source->claims->len; i++)
        reading->signs.slowest_ms =
            MAX(reading->signs.slowest_ms, lb_source_claim(reading->source, i)->ms);
    lb_signs_keep(reading->signs, reading->source->facts);
}

void lb_lit_json_clear(LbLitJson *lit)
{
    json_decref(lit->waiting);
}
