#include "store/admit.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/model/origin.h"
#include "core/model/overlap.h"
#include "store/relatives.h"
#include "store/replace.h"

/* Enough of a stored file to compare an arriving one with. */
static LbSource *recall(LbStore *store, const LbStoredSource *stored)
{
    g_autofree char *path = g_strconcat("the stored ", lb_stored_source_place(stored), NULL);
    LbSource *source = lb_source_new(path);
    source->name = g_strdup(stored->name);
    source->origin = g_strdup(stored->origin);
    source->format = stored->format;
    source->attempt = stored->attempt;
    g_strlcpy(source->digest, stored->digest, sizeof source->digest);
    json_object_update(source->facts, stored->facts);
    const GPtrArray *names = lb_store_test_names(store);
    for (size_t i = 0; i < stored->claims->len; i++) {
        const LbRow *row = lb_row_at(stored->claims, i);
        LbClaim claim = {.name = names->pdata[row->test], .status = row->status, .ms = row->ms};
        g_array_append_val(source->claims, claim);
    }
    return source;
}

static guint hash_digest(const void *source)
{
    return g_str_hash(((const LbSource *)source)->digest);
}

static gboolean is_repeat(const void *a, const void *b)
{
    const LbSource *left = a, *right = b;
    return left->attempt == right->attempt && lb_same(left->digest, right->digest);
}

static GHashTable *set_of(const GPtrArray *sources)
{
    GHashTable *set = g_hash_table_new(hash_digest, is_repeat);
    LB_EACH (LbSource, source, sources)
        g_hash_table_add(set, source);
    return set;
}

static int64_t total_ms(const LbSource *source)
{
    int64_t ms = 0;
    for (size_t i = 0; i < source->claims->len; i++)
        ms += MAX(lb_source_claim(source, i)->ms, 0);
    return ms;
}

/* Format version 1, which kept no origins, read some files to other names or reasons. Such a file
 * is known again by its durations. */
static bool was_read_otherwise(const LbSource *source, GHashTable *stored_by_name)
{
    LB_EACH (const LbSource, file, g_hash_table_lookup(stored_by_name, source->name))
        if (!file->origin && file->attempt == source->attempt &&
            file->claims->len == source->claims->len && total_ms(file) &&
            total_ms(file) == total_ms(source) &&
            lb_source_failed(file) == lb_source_failed(source))
            return true;
    return false;
}

static char *describe(const LbSource *source)
{
    const char *problem = lb_json_text(source->facts, "problem");
    if (!lb_source_is_results(source))
        return g_strdup(source->path);
    if (problem && !source->claims->len)
        return g_strdup_printf("%s (%s)", source->path, problem);
    int64_t tests = (int64_t)lb_source_selected(source) + lb_source_unnamed(source);
    return g_strdup_printf("%s (%s, %s failed)", source->path, lb_count(tests, "test").text,
                           lb_number((int64_t)lb_source_failed(source)).text);
}

static void note_replacement(const LbSource *file, const LbSource *successor,
                             const LbArrival *arrival)
{
    g_autofree char *before = describe(file);
    g_autofree char *after = describe(successor);
    lb_strings_printf(arrival->notes, "replaced %s with %s", before, after);
}

static bool is_other_shard(const LbSource *file, const GPtrArray *relatives)
{
    LB_EACH (const LbSource, source, relatives)
        if (lb_sources_overlap(file, source))
            return false;
    return file->attempt == 1 && lb_source_selected(file);
}

/* Sorts the recalled files into `admission->replaced` and `members`. */
static bool replace_files(const LbArrival *arrival, const GPtrArray *stored,
                          const GPtrArray *recalled, LbAdmission *admission, GPtrArray *members,
                          GError **error)
{
    g_autoptr(GHashTable) arriving = set_of(arrival->sources);
    g_autoptr(GHashTable) arriving_tests = lb_arriving_tests(arrival);
    g_autoptr(LbRelatives) index = lb_relatives_new(arrival->sources);
    for (size_t i = 0; i < recalled->len; i++) {
        LbSource *file = recalled->pdata[i];
        if (g_hash_table_contains(arriving, file)) {
            g_ptr_array_add(members, file);
            continue;
        }
        g_autoptr(GPtrArray) relatives = lb_relatives_of(index, file);
        const LbSource *successor = lb_successor(file, recalled, relatives);
        if (!successor) {
            g_ptr_array_add(members, file);
            admission->leaves_shards |= is_other_shard(file, relatives);
            lb_explain_keeping(file, relatives, arrival->warnings);
        } else if (lb_check_replacement(file, successor, arrival, arriving_tests, error)) {
            note_replacement(file, successor, arrival);
            g_ptr_array_add(admission->replaced, stored->pdata[i]);
        } else {
            return false;
        }
    }
    admission->leaves_shards &= lb_arrival_has_results(arrival);
    return true;
}

static void add_fresh(const LbArrival *arrival, bool replace, GPtrArray *members, GPtrArray *fresh)
{
    g_autoptr(GHashTable) known = set_of(members);
    g_autoptr(GHashTable) stored_by_name = lb_table_new((GDestroyNotify)g_ptr_array_unref);
    LB_EACH (LbSource, file, replace ? NULL : members)
        g_ptr_array_add(lb_array_named(stored_by_name, file->name, NULL), file);
    LB_EACH (LbSource, source, arrival->sources) {
        if (g_hash_table_contains(known, source) || was_read_otherwise(source, stored_by_name))
            continue;
        g_hash_table_add(known, source);
        g_ptr_array_add(members, source);
        g_ptr_array_add(fresh, source);
    }
}

/* Whether two files with the same tests would fold two lanes into one. A retry does not, nor does
 * the whole version of a cut file. */
static bool would_fold(const LbSource *a, const LbSource *b)
{
    bool one_is_cut = !lb_json_text(a->facts, "problem") != !lb_json_text(b->facts, "problem");
    return a->attempt == b->attempt && !(one_is_cut && lb_same_file_name(a->name, b->name));
}

bool lb_admit(LbStore *store, const LbArrival *arrival, const GPtrArray *stored, bool replace,
              LbAdmission *admission, GError **error)
{
    *admission = (LbAdmission){g_ptr_array_new(), g_ptr_array_new(), false};
    g_autoptr(GPtrArray) recalled = g_ptr_array_new_with_free_func((GDestroyNotify)lb_source_free);
    LB_EACH (const LbStoredSource, file, stored)
        g_ptr_array_add(recalled, recall(store, file));
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    if (!replace || !stored->len)
        g_ptr_array_extend(members, recalled, NULL, NULL);
    else if (!replace_files(arrival, stored, recalled, admission, members, error))
        return false;
    size_t kept = members->len;
    add_fresh(arrival, replace, members, admission->fresh);
    const LbSource *first, *second;
    if (!lb_find_overlap(members, kept, would_fold, &first, &second))
        return true;
    return lb_fail(
        error,
        "%s: has the same tests as %s, in lane '%s' of build '%s'; that lane was left as it "
        "was. Use --attempt N for a retry, --replace for a correction, or --lane for another lane",
        second->path, first->path, arrival->lane, arrival->build);
}

void lb_admission_clear(LbAdmission *admission)
{
    g_clear_pointer(&admission->fresh, g_ptr_array_unref);
    g_clear_pointer(&admission->replaced, g_ptr_array_unref);
}
