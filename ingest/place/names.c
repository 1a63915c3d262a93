#include "ingest/place/names.h"

#include "core/base/text.h"
#include "core/model/spellings.h"

static GPtrArray *names_in_file_order(const LbArrival *arrival)
{
    GPtrArray *names = g_ptr_array_new();
    LB_EACH (const LbSource, source, arrival->sources) {
        guint first = names->len;
        g_ptr_array_set_size(names, (int)(first + source->claims->len));
        g_autoptr(GArray) claims = g_array_new(false, false, sizeof(LbClaim));
        g_array_append_vals(claims, source->claims->data, source->claims->len);
        g_array_sort(claims, lb_compare_claim_positions);
        for (guint i = 0; i < claims->len; i++)
            names->pdata[first + i] = (void *)g_array_index(claims, LbClaim, i).name;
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

/* The bare names of the tests that Test.xml tells apart by folder, or of those that failed. */
static GHashTable *find_qualified(const LbArrival *arrival, bool failed)
{
    GHashTable *qualified = lb_table_new(NULL);
    LB_EACH (const LbSource, source, arrival->sources) {
        for (size_t i = 0; source->format == LB_FORMAT_CTEST && i < source->claims->len; i++) {
            const LbClaim *claim = lb_source_claim(source, i);
            char *bare =
                !failed || lb_status_failed(claim->status) ? lb_name_unqualify(claim->name) : NULL;
            if (bare)
                g_hash_table_add(qualified, bare);
        }
    }
    return qualified;
}

/* Only CTest's Test.xml has the folders; its log and its JUnit repeat the bare name. A failure that
 * Test.xml lacks is kept. */
static void drop_bare_namesakes(const LbArrival *arrival)
{
    g_autoptr(GHashTable) qualified = find_qualified(arrival, false);
    g_autoptr(GHashTable) failing = find_qualified(arrival, true);
    LB_EACH (LbSource, source, g_hash_table_size(qualified) ? arrival->sources : NULL) {
        if (source->format == LB_FORMAT_CTEST)
            continue;
        guint kept = 0;
        for (guint i = 0; i < source->claims->len; i++) {
            LbClaim claim = *lb_source_claim(source, i);
            if (g_hash_table_contains(lb_status_failed(claim.status) ? failing : qualified,
                                      claim.name))
                continue;
            *lb_source_claim(source, i) = *lb_source_claim(source, kept);
            *lb_source_claim(source, kept++) = claim;
        }
        g_array_set_size(source->claims, kept);
    }
}

/* Formats may differ about a skip, so only the files of one are compared. */
static void add_hidden_skips(const LbArrival *arrival, LbFormat format, LbStrings *hidden)
{
    g_autoptr(GHashTable) skipped = g_hash_table_new(g_str_hash, g_str_equal);
    for (int passes = false; passes <= true; passes++) {
        LB_EACH (const LbSource, source, arrival->sources) {
            for (size_t i = 0; source->format == format && i < source->claims->len; i++) {
                const LbClaim *claim = lb_source_claim(source, i);
                if (!passes && claim->status == LB_UNSUPPORTED)
                    g_hash_table_add(skipped, (void *)claim->name);
                else if (passes && claim->status == LB_PASS &&
                         g_hash_table_contains(skipped, claim->name))
                    lb_strings_add(hidden, claim->name);
            }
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
