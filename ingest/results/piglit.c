#include "ingest/results/piglit.h"

#include "core/cause/cause.h"
#include "core/cause/exit_status.h"
#include "core/model/device.h"
#include "core/model/signature.h"
#include "ingest/devices/listing.h"
#include "ingest/devices/listings.h"
#include "ingest/io/bounds.h"
#include "ingest/results/piglit_outcome.h"

bool lb_piglit_opens(const char *head)
{
    static GRegex *mark;
    return g_regex_match(
        lb_regex(&mark, "\"results_version\"\\s*:\\s*\\d|\"__type__\"\\s*:\\s*\"TestrunResult\"|"
                        "\\A\\s*\\{\\s*\"info\"\\s*:\\s*\\{\\s*\"system\"\\s*:\\s*\\{\\s*"
                        "\"(?:clinfo|glxinfo|lspci|uname|wglinfo)\""),
        head, 0, NULL);
}

bool lb_is_piglit_test(const char *name, const json_t *test)
{
    return lb_same(lb_json_text(test, "__type__"), "TestResult") ||
           (strchr(name, '@') && lb_piglit_outcome(lb_json_text(test, "result")));
}

char *lb_piglit_name(const char *name)
{
    return g_strdelimit(g_strdup(name), "@", '/');
}

static char *join_texts(const json_t *test, const char *const *keys)
{
    GString *all = g_string_new(NULL);
    LB_EACH_STRING (key, keys) {
        const char *text = lb_json_text(test, key);
        if (lb_filled(text))
            g_string_append(g_string_append(all, text), g_str_has_suffix(text, "\n") ? "" : "\n");
    }
    return g_string_free(all, false);
}

/* Returns how many subtests there are. */
static size_t list_failing_subtests(const json_t *test, LbStrings *failing)
{
    const char *name;
    json_t *word;
    size_t count = 0;
    json_object_foreach (json_object_get(test, "subtests"), name, word) {
        const LbPiglitOutcome *outcome = lb_piglit_outcome(json_string_value(word));
        count += outcome != NULL;
        if (outcome && lb_status_failed(outcome->status))
            lb_strings_printf(failing, "'%s'", name);
    }
    return count;
}

/* What a test printed last is no cause of its death or of a kernel's warning. */
static char *telling_line(const json_t *test, const LbPiglitOutcome *outcome, const char *output,
                          const LbConfig *config)
{
    const char *text = output;
    if (outcome->meaning)
        text = lb_json_text(test, lb_same(outcome->word, "dmesg-warn") ? "dmesg" : "err");
    g_autofree char *line = text ? lb_cause_line(text, config) : NULL;
    return lb_cause_has_words(line) ? g_steal_pointer(&line) : NULL;
}

static char *explain_failure(const json_t *test, const LbPiglitOutcome *outcome,
                             const LbStrings *failing, const char *output, const LbConfig *config)
{
    g_autoptr(LbStrings) parts = lb_strings_new();
    g_autofree char *subtests = lb_strings_join(failing, ", ", 2);
    int64_t code = lb_json_int(test, "returncode");
    if (code < 0 && code > INT32_MIN && lb_same(outcome->word, "crash"))
        g_ptr_array_add(parts, lb_exit_status_words(code));
    else
        lb_strings_add(parts, outcome->meaning);
    if (failing->len)
        lb_strings_printf(parts, "%s %s failed", failing->len > 1 ? "subtests" : "subtest",
                          subtests);
    if (!parts->len)
        return NULL;
    g_autofree char *line = telling_line(test, outcome, output, config);
    if (lb_filled(line))
        lb_strings_add(parts, line);
    return lb_strings_join(parts, ": ", 0);
}

static double seconds_of(const json_t *time)
{
    if (!json_is_object(time))
        return lb_seconds_of_json(time);
    return json_number_value(json_object_get(time, "end")) -
           json_number_value(json_object_get(time, "start"));
}

/* An OpenCL test says which of the machine's devices it runs on. */
static void note_devices(LbPiglitRun *run, const char *output)
{
    static GRegex *running;
    if (!strstr(output, "#   Platform: "))
        return;
    if (!run->opencl_devices)
        run->opencl_devices = json_object();
    json_t *devices = run->opencl_devices;
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(lb_regex(&running, "(?m)^#   Platform: (.+)\\n#   Device: (.+)\\n"), output, 0,
                  &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *both = g_match_info_fetch(match, 0);
        if (json_object_get(devices, both) || json_object_size(devices) >= LB_MOST_LISTED_DEVICES)
            continue;
        g_autofree char *platform = g_match_info_fetch(match, 1);
        g_autofree char *name = g_match_info_fetch(match, 2);
        g_autoptr(LbDevice) device = lb_device_new(NULL);
        lb_listing_set(&device->platform, platform);
        lb_listing_set(&device->name, name);
        json_object_set_new(devices, both, lb_device_to_json(device));
    }
}

void lb_read_piglit_test(LbReading *reading, LbPiglitRun *run, const char *name, const json_t *test)
{
    static const char *const streams[] = {"dmesg", "out", "err", "exception", "traceback", NULL};
    const char *word = lb_json_text(test, "result");
    const LbPiglitOutcome *outcome = lb_piglit_outcome(word);
    bool blames_kernel = lb_text_after(word, "dmesg-") || lb_same(word, "incomplete");
    g_autofree char *path = lb_piglit_name(name);
    g_autofree char *output = join_texts(test, streams + !blames_kernel);
    LbCase result = {
        .name = path, .seconds = seconds_of(json_object_get(test, "time")), .output = output};
    reading->source->format = LB_FORMAT_PIGLIT;
    note_devices(run, output);
    if (!outcome) {
        lb_reading_add_coded(reading, result, word ? word : "no result");
        return;
    }
    g_autoptr(LbStrings) failing = lb_strings_new();
    size_t subtests = list_failing_subtests(test, failing);
    result.status = failing->len && !lb_status_failed(outcome->status) ? LB_FAIL : outcome->status;
    /* A program that exited and reported nothing was not left out by the runner. */
    if (result.status == LB_SKIPPED && json_is_number(json_object_get(test, "returncode")))
        result.status = LB_UNSUPPORTED;
    /* Whatever its other subtests printed about skipping, one of them passed. */
    if (result.status == LB_PASS && subtests)
        result.output = NULL;
    g_autofree char *reason = lb_status_failed(result.status)
                                  ? explain_failure(test, outcome, failing, output, reading->config)
                                  : NULL;
    result.reason = reason;
    run->not_run += result.status == LB_SKIPPED;
    if (lb_same(name, "igt@runner@aborted"))
        lb_source_doubt(reading->source, "IGT's runner aborted the run");
    lb_reading_add(reading, &result);
}

static bool ran_opencl(const LbPiglitRun *run, const json_t *document)
{
    LB_EACH_JSON (profile, json_object_get(json_object_get(document, "options"), "profile")) {
        g_autofree char *name =
            g_path_get_basename(json_is_string(profile) ? json_string_value(profile) : "");
        if (g_regex_match_simple("(^|_)cl(\\.|_|$)", name, 0, 0))
            return true;
    }
    return run->opencl_devices != NULL;
}

/* piglit keeps the listing of every API that the machine has, whichever the tests used. */
static void read_listing(LbReading *reading, const LbPiglitRun *run, const json_t *document)
{
    const json_t *system = json_object_get(json_object_get(document, "info"), "system");
    system = system ? system : document;
    const char *opengl =
        lb_json_text(system, json_object_get(system, "glxinfo") ? "glxinfo" : "wglinfo");
    bool has_profile = lb_json_count(json_object_get(document, "options"), "profile");
    bool is_opencl = ran_opencl(run, document) || (!has_profile && !opengl);
    const char *listing = is_opencl ? lb_json_text(system, "clinfo") : opengl;
    g_autofree char *text = g_strdup(listing ? listing : "");
    LbListings *listings = lb_listings_new(reading->config);
    char *cursor = text;
    for (char *line; (line = lb_text_next_line(&cursor));)
        lb_listings_read(listings, g_strchomp(line), true);
    lb_listings_finish(listings, reading->source->facts);
}

void lb_finish_piglit_tests(LbReading *reading, const LbPiglitRun *run, const json_t *document)
{
    const char *key;
    json_t *device;
    reading->source->format = LB_FORMAT_PIGLIT;
    json_object_foreach (run->opencl_devices, key, device)
        json_array_append(lb_json_list(reading->source->facts, "targeted"), device);
    read_listing(reading, run, document);
    lb_json_set_flag(reading->source->facts, "outputs", true);
    if (!run->not_run)
        return;
    lb_json_set_int(reading->source->facts, "announced", reading->source->claims->len);
    lb_source_doubt(reading->source, "the runner did not run %s",
                    lb_count(run->not_run, "test").text);
}

void lb_piglit_run_clear(LbPiglitRun *run)
{
    json_decref(run->opencl_devices);
}

bool lb_read_piglit_fragment(LbReading *reading, json_t *document, G_GNUC_UNUSED GError **error)
{
    void *member = json_object_size(document) == 1 ? json_object_iter(document) : NULL;
    const json_t *test = json_object_iter_value(member);
    if (!lb_same(lb_json_text(test, "__type__"), "TestResult"))
        return true;
    g_auto(LbPiglitRun) run = {0};
    lb_read_piglit_test(reading, &run, json_object_iter_key(member), test);
    lb_finish_piglit_tests(reading, &run, document);
    /* There may be thousands, so only the first and the one under way say it. */
    if (g_str_has_suffix(reading->source->path, "/0.json") ||
        lb_same(lb_json_text(test, "result"), "incomplete"))
        lb_source_doubt(reading->source, "piglit did not finish; 'piglit resume' runs the rest");
    return true;
}
