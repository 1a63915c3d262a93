#include "core/model/source.h"

#include "core/base/json.h"
#include "core/base/pack.h"
#include "core/base/text.h"
#include "core/model/origin.h"

/* These are stored, so they never change. */
static const char *const format_names[LB_FORMAT_END] = {
    [LB_FORMAT_UNKNOWN] = "unknown",
    [LB_FORMAT_FEATURES] = "features",
    [LB_FORMAT_SYCL_LS] = "sycl-ls",
    [LB_FORMAT_CLINFO] = "clinfo",
    [LB_FORMAT_VULKANINFO] = "vulkaninfo",
    [LB_FORMAT_GLXINFO] = "glxinfo",
    [LB_FORMAT_ROCMINFO] = "rocminfo",
    [LB_FORMAT_NVIDIA_SMI] = "nvidia-smi",
    [LB_FORMAT_LIT_XUNIT] = "lit-xunit",
    [LB_FORMAT_PIGLIT_JUNIT] = "piglit-junit",
    [LB_FORMAT_CATCH2_LOG] = "catch2-log",
    [LB_FORMAT_TAP] = "tap",
    [LB_FORMAT_GTEST_LOG] = "gtest-log",
    [LB_FORMAT_JUNIT] = "junit",
    [LB_FORMAT_CATCH2_XML] = "catch2-xml",
    [LB_FORMAT_CTEST] = "ctest",
    [LB_FORMAT_CTEST_LOG] = "ctest-log",
    [LB_FORMAT_RESULTDB] = "lit-resultdb",
    [LB_FORMAT_LIT_LOG] = "lit-log",
    [LB_FORMAT_CTRF] = "ctrf",
    [LB_FORMAT_DEQP_LOG] = "deqp-log",
    [LB_FORMAT_DEQP_QPA] = "deqp-qpa",
    [LB_FORMAT_DEQP_FAILURES] = "deqp-runner-failures",
    [LB_FORMAT_DEQP_RUNNER] = "deqp-runner",
    [LB_FORMAT_PIGLIT] = "piglit",
    [LB_FORMAT_OPENCL_CTS] = "opencl-cts",
    [LB_FORMAT_GTEST_JSON] = "gtest-json",
    [LB_FORMAT_LIT_JSON] = "lit-json",
};

const char *const lb_device_facts[] = {"targeted", "features", "listed", NULL};

const char *lb_format_name(LbFormat format)
{
    return format_names[format];
}

LbFormat lb_format_parse(const char *name)
{
    for (LbFormat format = 0; format < LB_FORMAT_END; format++)
        if (lb_same(name, format_names[format]))
            return format;
    return LB_FORMAT_UNKNOWN;
}

LbLog *lb_log_new(const char *text)
{
    LbLog *log = g_new0(LbLog, 1);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, text, -1);
    g_strlcpy(log->digest, digest, sizeof log->digest);
    log->packed = lb_pack(text, strlen(text));
    return log;
}

void lb_log_free(LbLog *log)
{
    if (log)
        g_bytes_unref(log->packed);
    g_free(log);
}

static void clear_claim(void *claim)
{
    lb_log_free(((LbClaim *)claim)->log);
}

static GArray *new_claims(void)
{
    GArray *claims = g_array_new(false, false, sizeof(LbClaim));
    g_array_set_clear_func(claims, clear_claim);
    return claims;
}

LbSource *lb_source_new(const char *path)
{
    LbSource *source = g_new0(LbSource, 1);
    source->path = lb_text_line(path);
    source->attempt = 1;
    source->facts = json_object();
    source->claims = new_claims();
    source->names = g_string_chunk_new(1024);
    source->strings = g_string_chunk_new(1024);
    source->warnings = g_ptr_array_new_with_free_func(g_free);
    return source;
}

void lb_source_free(LbSource *source)
{
    if (!source)
        return;
    g_free(source->name);
    g_free(source->path);
    g_free(source->origin);
    json_decref(source->facts);
    g_array_unref(source->claims);
    g_string_chunk_free(source->names);
    g_string_chunk_free(source->strings);
    g_ptr_array_unref(source->warnings);
    g_free(source);
}

static const char *keep_shared(LbSource *source, const char *text)
{
    return lb_filled(text) ? g_string_chunk_insert_const(source->strings, text) : NULL;
}

void lb_source_add(LbSource *source, LbClaim claim)
{
    claim.name = g_string_chunk_insert(source->names, claim.name);
    claim.reason = keep_shared(source, claim.reason);
    claim.metrics = keep_shared(source, claim.metrics);
    claim.identity = keep_shared(source, claim.identity);
    g_array_append_val(source->claims, claim);
}

void lb_source_rename(LbSource *source, LbClaim *claim, const char *name)
{
    claim->name = g_string_chunk_insert(source->names, name);
    *source->digest = '\0';
}

void lb_source_warn(LbSource *source, const char *format, ...)
{
    enum { MOST_WARNINGS = 10 };
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *warning = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (source->warnings->len < MOST_WARNINGS &&
        !g_ptr_array_find_with_equal_func(source->warnings, warning, g_str_equal, NULL))
        g_ptr_array_add(source->warnings, g_steal_pointer(&warning));
}

void lb_source_doubt(LbSource *source, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *problem = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    lb_source_warn(source, "%s; the run is incomplete", problem);
    if (!json_object_get(source->facts, "problem"))
        lb_json_set_text(source->facts, "problem", problem);
}

/* Enough to know the file's whole version from another shard. Failures come first. */
static json_t *sample_tests(const LbSource *source)
{
    enum { MOST_SAMPLED = 16 };
    json_t *names = json_array();
    for (int failed = true; failed >= false; failed--)
        for (size_t i = source->claims->len; i-- > 0 && json_array_size(names) < MOST_SAMPLED;) {
            const LbClaim *claim = lb_source_claim(source, i);
            if (claim->status < LB_SKIPPED && lb_status_failed(claim->status) == failed)
                lb_json_add_once(names, claim->name);
        }
    return names;
}

void lb_source_break(LbSource *source, const char *problem)
{
    json_auto_t *had = sample_tests(source);
    g_autofree char *line = lb_text_line(problem);
    g_array_set_size(source->claims, 0);
    g_ptr_array_set_size(source->warnings, 0);
    json_object_clear(source->facts);
    lb_json_set_text(source->facts, "problem", line);
    lb_json_set_flag(source->facts, "broken", true);
    if (json_array_size(had))
        json_object_set(source->facts, "had", had);
}

void lb_source_drop_claims(LbSource *source)
{
    g_array_unref(source->claims);
    source->claims = new_claims();
    g_string_chunk_clear(source->strings);
}

void lb_source_forget(LbSource *source)
{
    source->format = LB_FORMAT_UNKNOWN;
    g_array_set_size(source->claims, 0);
    g_ptr_array_set_size(source->warnings, 0);
    json_object_clear(source->facts);
}

bool lb_source_is_broken(const LbSource *source)
{
    return lb_json_flag(source->facts, "broken");
}

size_t lb_source_selected(const LbSource *source)
{
    size_t count = 0;
    for (size_t i = 0; i < source->claims->len; i++)
        count += lb_source_claim(source, i)->status != LB_EXCLUDED;
    return count;
}

size_t lb_source_failed(const LbSource *source)
{
    size_t count = 0;
    for (size_t i = 0; i < source->claims->len; i++)
        count += lb_status_failed(lb_source_claim(source, i)->status);
    return count;
}

bool lb_source_is_passed_over(const LbSource *source)
{
    return !source->format && !lb_source_is_broken(source);
}

int64_t lb_source_unnamed(const LbSource *source)
{
    const json_t *counted = json_object_get(source->facts, "counted");
    int64_t unnamed = 0;
    for (LbStatus status = LB_FAIL; counted && status < LB_SKIPPED; status++)
        unnamed += lb_json_int(counted, lb_status_name(status));
    return MAX(unnamed - (int64_t)source->claims->len, 0);
}

bool lb_source_is_results(const LbSource *source)
{
    return source->format >= LB_FORMAT_LIT_XUNIT || lb_source_is_broken(source);
}

static int compare_claims(const void *a, const void *b, G_GNUC_UNUSED void *unused)
{
    return strcmp(((const LbClaim *)a)->name, ((const LbClaim *)b)->name);
}

int lb_compare_claim_positions(const void *a, const void *b)
{
    return LB_ORDER(((const LbClaim *)a)->position, ((const LbClaim *)b)->position);
}

static void digest_text(GChecksum *checksum, const char *text)
{
    g_checksum_update(checksum, (const guchar *)(text ? text : ""),
                      text ? (gssize)strlen(text) + 1 : 1);
}

void lb_source_sort(LbSource *source)
{
    lb_array_sort(source->claims, compare_claims, NULL);
}

/* Two shards that both came out empty are two files. */
static bool is_known_by_origin(const LbSource *source)
{
    return !source->claims->len && lb_json_text(source->facts, "problem");
}

static const char *identity_of(const LbClaim *claim)
{
    if (claim->identity)
        return claim->identity;
    return claim->log ? claim->log->digest : claim->reason;
}

void lb_source_seal(LbSource *source)
{
    lb_source_sort(source);
    if (*source->digest)
        return;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA1);
    /* A file that format version 1 stored, with no signs, is still the same file. */
    json_auto_t *claimed = json_copy(source->facts);
    json_object_del(claimed, "signs");
    g_autofree char *facts = lb_json_dump(claimed);
    digest_text(checksum, lb_format_name(source->format));
    digest_text(checksum, facts);
    if (is_known_by_origin(source))
        digest_text(checksum, source->origin);
    else if (lb_source_is_passed_over(source))
        digest_text(checksum, source->name);
    for (size_t i = 0; i < source->claims->len; i++) {
        const LbClaim *claim = lb_source_claim(source, i);
        const uint32_t numbers[] = {GUINT32_TO_LE(claim->status), GUINT32_TO_LE(claim->ms)};
        g_checksum_update(checksum, (const guchar *)numbers, sizeof numbers);
        digest_text(checksum, claim->name);
        digest_text(checksum, identity_of(claim));
        digest_text(checksum, claim->metrics);
    }
    g_strlcpy(source->digest, g_checksum_get_string(checksum), sizeof source->digest);
}

void lb_source_locate(LbSource *source, bool from_folder)
{
    source->origin = lb_origin_of(source->path);
    source->from_folder = from_folder;
    if (is_known_by_origin(source))
        *source->digest = '\0';
    lb_source_seal(source);
}

LbArrival *lb_arrival_new(const char *branch, const char *build, const char *lane)
{
    LbArrival *arrival = g_new0(LbArrival, 1);
    arrival->branch = lb_text_line(branch);
    arrival->build = lb_text_line(build);
    arrival->lane = lb_text_line(lane);
    arrival->revisions = lb_revisions_new();
    arrival->notes = lb_strings_new();
    arrival->warnings = lb_strings_new();
    arrival->sources = g_ptr_array_new_with_free_func((GDestroyNotify)lb_source_free);
    return arrival;
}

void lb_arrival_free(LbArrival *arrival)
{
    g_free(arrival->branch);
    g_free(arrival->build);
    g_free(arrival->lane);
    g_free(arrival->mode);
    g_free(arrival->device);
    g_free(arrival->url);
    g_ptr_array_unref(arrival->revisions);
    g_ptr_array_unref(arrival->notes);
    g_ptr_array_unref(arrival->warnings);
    g_ptr_array_unref(arrival->sources);
    g_free(arrival);
}

bool lb_arrival_has_results(const LbArrival *arrival)
{
    LB_EACH (const LbSource, source, arrival->sources)
        if (lb_source_is_results(source))
            return true;
    return false;
}
