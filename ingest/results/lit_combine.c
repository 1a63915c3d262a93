#include "ingest/results/lit_combine.h"

#include "core/model/overlap.h"
#include "core/model/seal.h"

static bool is_build_only(const LbSource *run)
{
    return lb_same(lb_json_text(run->facts, "mode"), lb_mode_name(LB_MODE_BUILD_ONLY));
}

static char *device_label(const LbSource *run)
{
    g_autoptr(LbStrings) selectors = lb_strings_new();
    LB_EACH_JSON (device, json_object_get(run->facts, "targeted"))
        lb_strings_add(selectors, lb_json_text(device, "selector"));
    return lb_strings_join(selectors, "+", 0);
}

static bool repeats_claims(const LbSource *later, const LbSource *earlier)
{
    size_t matched = 0;
    for (size_t i = 0; i < earlier->claims->len && matched < later->claims->len; i++) {
        const LbClaim *a = lb_source_claim(earlier, i), *b = lb_source_claim(later, matched);
        matched += lb_same(a->name, b->name) && a->status == b->status;
    }
    return matched == later->claims->len;
}

/* CI scripts print the failure lists again, or the whole log. */
static bool is_echo(const GPtrArray *runs, size_t index)
{
    const LbSource *run = runs->pdata[index];
    bool headless = !json_object_get(run->facts, "announced") || lb_json_flag(run->facts, "quiet");
    for (size_t i = 0; i < index; i++) {
        const LbSource *earlier = runs->pdata[i];
        if (lb_same(run->digest, earlier->digest) || (headless && repeats_claims(run, earlier)))
            return true;
    }
    return false;
}

static void add_facts(LbSource *whole, const LbSource *run, bool repeats_tests)
{
    LB_EACH_STRING (key, ((const char *const[]){"targeted", "shards", NULL}))
        if (json_object_get(run->facts, key))
            json_array_extend(lb_json_list(whole->facts, key), json_object_get(run->facts, key));
    LB_EACH_STRING (key, ((const char *const[]){"mode", "outputs", "quiet", NULL}))
        if (json_object_get(run->facts, key))
            json_object_set(whole->facts, key, json_object_get(run->facts, key));
    lb_signs_keep(lb_signs_of(run->facts), whole->facts);
    if (repeats_tests)
        return;
    lb_json_set_int(whole->facts, "announced",
                    lb_json_int(whole->facts, "announced") + lb_json_int(run->facts, "announced"));
    const char *status;
    json_t *count;
    json_object_foreach (json_object_get(run->facts, "counted"), status, count) {
        json_t *counted = lb_json_child(whole->facts, "counted");
        lb_json_set_int(counted, status, lb_json_int(counted, status) + json_integer_value(count));
    }
}

static void absorb(LbSource *whole, LbSource *run, bool failures_only)
{
    bool repeats_tests = !failures_only && lb_sources_overlap(whole, run);
    if (repeats_tests)
        lb_source_warn(
            whole, "it has several lit runs of the same tests; each test gets its worst status");
    for (size_t i = 0; i < run->claims->len; i++) {
        LbClaim *claim = lb_source_claim(run, i);
        if (!failures_only || lb_status_failed(claim->status)) {
            lb_source_add(whole, *claim);
            claim->log = NULL;
        }
    }
    lb_source_sort(whole);
    if (!failures_only)
        add_facts(whole, run, repeats_tests);
    if (lb_json_text(run->facts, "problem"))
        lb_source_doubt(whole, "%s", lb_json_text(run->facts, "problem"));
    LB_EACH (const char, warning, run->warnings)
        lb_source_warn(whole, "%s", warning);
}

static bool ran_on_other_devices(const LbSource *earlier, const LbSource *later)
{
    g_autofree char *first = device_label(earlier);
    g_autofree char *second = device_label(later);
    return *first && *second && !lb_same(first, second);
}

static LbSource *source_for_devices(LbReading *reading, const LbSource *run)
{
    g_autofree char *label = device_label(run);
    LB_EACH (LbSource, source, reading->by_device)
        if (lb_same(source->name, label))
            return source;
    LbSource *source = lb_source_new(reading->source->path);
    source->name = g_steal_pointer(&label);
    source->format = LB_FORMAT_LIT_LOG;
    g_ptr_array_add(reading->by_device, source);
    return source;
}

void lb_combine_lit_runs(LbReading *reading, GPtrArray *runs)
{
    g_autoptr(GPtrArray) executing = g_ptr_array_new();
    g_autoptr(GPtrArray) building = g_ptr_array_new();
    for (size_t i = 0; i < runs->len; i++) {
        lb_source_seal(runs->pdata[i]);
        if (!is_echo(runs, i))
            g_ptr_array_add(is_build_only(runs->pdata[i]) ? building : executing, runs->pdata[i]);
    }
    const LbSource *earlier, *later;
    bool split = lb_find_overlap(executing, 0, ran_on_other_devices, &earlier, &later);
    LB_EACH (LbSource, run, executing)
        absorb(split ? source_for_devices(reading, run) : reading->source, run, false);
    /* "Compiled" must not hide what happened when the test was then to run. */
    LB_EACH (LbSource, run, building)
        absorb(split ? reading->by_device->pdata[0] : reading->source, run, executing->len > 0);
}
