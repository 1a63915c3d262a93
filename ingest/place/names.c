#include "ingest/place/names.h"

#include "core/base/text.h"
#include "core/model/seal.h"
#include "core/model/spellings.h"

static GPtrArray *names_in_file_order(const LbArrival *arrival)
{
    GPtrArray *names = g_ptr_array_new();
    LB_EACH (const LbSource, source, arrival->sources) {
        g_autoptr(GArray) claims = g_array_new(false, false, sizeof(LbClaim));
        g_array_append_vals(claims, source->claims->data, source->claims->len);
        g_array_sort(claims, lb_compare_claim_positions);
        for (guint i = 0; i < claims->len; i++)
            g_ptr_array_add(names, (void *)g_array_index(claims, LbClaim, i).name);
    }
    return names;
}

void lb_number_arriving_addresses(const LbArrival *arrival, const LbConfig *config)
{
    g_autoptr(GPtrArray) names = names_in_file_order(arrival);
    g_autoptr(GHashTable) numbered = lb_number_addresses(names, config);
    LB_EACH (LbSource, source, g_hash_table_size(numbered) ? arrival->sources : NULL) {
        for (size_t i = 0; i < source->claims->len; i++) {
            LbClaim *claim = lb_source_claim(source, i);
            const char *name = g_hash_table_lookup(numbered, claim->name);
            if (name)
                lb_source_rename(source, claim, name);
        }
        lb_source_seal(source);
    }
}

/* `bare` maps the bare name of each test that Test.xml tells apart by folder to whether one of that
 * name failed. A failure that Test.xml lacks is no repeat. */
static bool is_no_bare_repeat(const LbClaim *claim, void *bare)
{
    if (lb_status_failed(claim->status))
        return !g_hash_table_lookup(bare, claim->name);
    return !g_hash_table_contains(bare, claim->name);
}

/* Only CTest's Test.xml has the folders; its log and its JUnit repeat the bare name. */
static void drop_bare_namesakes(const LbArrival *arrival)
{
    g_autoptr(GHashTable) bare = lb_table_new(NULL);
    LB_EACH (const LbSource, source, arrival->sources) {
        for (size_t i = 0; source->format == LB_FORMAT_CTEST && i < source->claims->len; i++) {
            const LbClaim *claim = lb_source_claim(source, i);
            char *name = lb_name_unqualify(claim->name);
            if (!name)
                continue;
            bool failed = lb_status_failed(claim->status) || g_hash_table_lookup(bare, name);
            g_hash_table_insert(bare, name, GINT_TO_POINTER(failed));
        }
    }
    LB_EACH (LbSource, source, arrival->sources)
        if (g_hash_table_size(bare) && source->format != LB_FORMAT_CTEST)
            lb_source_keep(source, is_no_bare_repeat, bare);
}

/* Formats may differ about a skip, so only the files of one are compared. */
static void add_hidden_skips(const LbArrival *arrival, LbFormat format, LbStrings *hidden)
{
    g_autoptr(GHashTable) skipped = g_hash_table_new(g_str_hash, g_str_equal);
    LB_EACH (const LbSource, source, arrival->sources)
        for (size_t i = 0; source->format == format && i < source->claims->len; i++)
            if (lb_source_claim(source, i)->status == LB_UNSUPPORTED)
                g_hash_table_add(skipped, (void *)lb_source_claim(source, i)->name);
    LB_EACH (const LbSource, source, arrival->sources) {
        for (size_t i = 0; source->format == format && i < source->claims->len; i++) {
            const LbClaim *claim = lb_source_claim(source, i);
            if (claim->status == LB_PASS && g_hash_table_contains(skipped, claim->name))
                lb_strings_add(hidden, claim->name);
        }
    }
}

/* Its claims are in order of name. */
static bool has_namesakes(const LbSource *source)
{
    for (size_t i = 1; i < source->claims->len; i++)
        if (lb_same(lb_source_claim(source, i - 1)->name, lb_source_claim(source, i)->name))
            return true;
    return false;
}

static void warn_of_hidden_skips(const LbArrival *arrival)
{
    g_autoptr(LbStrings) hidden = lb_strings_new();
    /* A name can come twice only from two files, or from one with namesakes, which counts as two.
     */
    size_t files[LB_FORMAT_END] = {0};
    LB_EACH (const LbSource, source, arrival->sources)
        files[source->format] += 1 + has_namesakes(source);
    for (LbFormat format = 0; format < LB_FORMAT_END; format++)
        if (!lb_format_mangles(format) && files[format] > 1)
            add_hidden_skips(arrival, format, hidden);
    lb_strings_sort(hidden);
    g_autofree char *names = lb_strings_join(hidden, ", ", 3);
    if (hidden->len)
        lb_strings_printf(arrival->warnings,
                          "a pass hides a skip of the same name, for %s: %s. If they are different "
                          "tests, give them different names or lanes",
                          lb_count(hidden->len, "test").text, names);
}

void lb_settle_names(LbArrival *arrival)
{
    drop_bare_namesakes(arrival);
    warn_of_hidden_skips(arrival);
}
