#include "core/model/source.h"

#include "core/base/json.h"
#include "core/base/text.h"

const char *const lb_device_facts[] = {"targeted", "features", "listed", NULL};

int64_t lb_facts_counted(const json_t *facts, LbStatus status)
{
    return lb_json_int(json_object_get(facts, "counted"), lb_status_name(status));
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
    source->warnings = lb_strings_new();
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
    claim.identity = lb_keep(source->strings, claim.identity);
    g_array_append_val(source->claims, claim);
}

void lb_source_rename(LbSource *source, LbClaim *claim, const char *name)
{
    claim->name = g_string_chunk_insert(source->names, name);
    *source->digest = '\0';
}

void lb_source_keep(LbSource *source, bool (*wanted)(const LbClaim *claim, void *data), void *data)
{
    guint kept = 0;
    for (guint i = 0; i < source->claims->len; i++) {
        LbClaim claim = *lb_source_claim(source, i);
        if (!wanted(&claim, data))
            continue;
        /* A swap, so that the array frees the logs of those that go. */
        *lb_source_claim(source, i) = *lb_source_claim(source, kept);
        *lb_source_claim(source, kept++) = claim;
    }
    g_array_set_size(source->claims, kept);
}

void lb_source_warn(LbSource *source, const char *format, ...)
{
    enum { MOST_WARNINGS = 10 };
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *warning = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (source->warnings->len < MOST_WARNINGS)
        lb_strings_add_once(source->warnings, warning);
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
            if (lb_status_finished(claim->status) && lb_status_failed(claim->status) == failed)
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
    return lb_format_has_results(source->format) || lb_source_is_broken(source);
}

static int compare_claims(const void *a, const void *b, G_GNUC_UNUSED void *unused)
{
    return strcmp(((const LbClaim *)a)->name, ((const LbClaim *)b)->name);
}

int lb_compare_claim_positions(const void *a, const void *b)
{
    return LB_ORDER(((const LbClaim *)a)->position, ((const LbClaim *)b)->position);
}

void lb_source_sort(LbSource *source)
{
    lb_array_sort(source->claims, compare_claims, NULL);
}
