#include "ingest/results/opencl_cts.h"

#include "core/model/device.h"

static const char *code_of(const char *word)
{
    if (!word)
        return "no status";
    return lb_same(word, "skip") ? "UNSUPPORTED" : word;
}

static bool is_result_table(json_t *table)
{
    const char *word = json_string_value(json_object_iter_value(json_object_iter(table)));
    return lb_same(word, "pass") || lb_same(word, "fail") || lb_same(word, "skip");
}

/* Returns how many failed. */
static size_t add_results(LbReading *reading, const char *suite, json_t *table)
{
    const char *name;
    json_t *word;
    size_t failed = 0;
    reading->source->format = LB_FORMAT_OPENCL_CTS;
    json_object_foreach (table, name, word) {
        lb_reading_add_coded(reading, (LbCase){.group = suite, .name = name, .seconds = -1},
                             code_of(json_string_value(word)));
        failed += lb_same(json_string_value(word), "fail");
    }
    return failed;
}

static void add_invocation(LbReading *reading, const char *binary, const char *arguments,
                           json_t *table)
{
    g_autofree char *name = g_path_get_basename(binary);
    g_autofree char *suite = g_strstrip(g_strjoin(" ", name, arguments, NULL));
    add_results(reading, suite, table);
}

static void add_merged(LbReading *reading, json_t *suites, const json_t *system)
{
    const char *name;
    json_t *suite;
    json_object_foreach (suites, name, suite) {
        json_t *table = json_object_get(suite, "results");
        size_t failed = add_results(reading, name, table);
        int exit_code = (int)lb_json_int(suite, "retcode");
        if (!json_object_size(table))
            lb_source_warn(reading->source,
                           "the suite '%s' has no results: it ran nothing that can be seen", name);
        if (exit_code && !failed)
            lb_source_doubt(reading->source, "the suite '%s' exited with %d and reports no failure",
                            name, exit_code);
    }
    if (!lb_json_text(system, "deviceName"))
        return;
    g_autoptr(LbDevice) device = lb_device_new(NULL);
    device->name = lb_text_line(lb_json_text(system, "deviceName"));
    if (lb_json_text(system, "driverInfo"))
        device->driver = lb_text_line(lb_json_text(system, "driverInfo"));
    json_array_append_new(lb_json_list(reading->source->facts, "listed"),
                          lb_device_to_json(device));
}

bool lb_read_opencl_cts(LbReading *reading, json_t *document, G_GNUC_UNUSED GError **error)
{
    json_t *merged = json_object_get(document, "test-results"),
           *results = json_object_get(document, "results");
    if (json_is_object(merged)) {
        add_merged(reading, merged, json_object_get(document, "system-info"));
    } else if (lb_json_text(document, "cmd") && json_is_object(results)) {
        add_invocation(reading, lb_json_text(document, "cmd"), lb_json_text(document, "args"),
                       results);
    } else {
        const char *binary, *arguments;
        json_t *invocations, *table;
        json_object_foreach (document, binary, invocations)
            json_object_foreach (invocations, arguments, table)
                if (is_result_table(table))
                    add_invocation(reading, binary, arguments, table);
    }
    return true;
}
