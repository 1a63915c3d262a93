#include "store/admit.h"

#include "core/base/json.h"
#include "core/model/overlap.h"

/* Enough of a stored file to compare an arriving one with. */
static LbSource *recall(LbStore *store, const LbStoredSource *stored)
{
    g_autofree char *path = g_strconcat("the stored ", stored->name, NULL);
    LbSource *source = lb_source_new(path);
    source->name = g_strdup(stored->name);
    source->format = stored->format;
    source->attempt = stored->attempt;
    g_strlcpy(source->digest, stored->digest, sizeof source->digest);
    json_object_update(source->facts, stored->facts);
    const GPtrArray *names = lb_store_test_names(store);
    for (size_t i = 0; i < stored->claims->len; i++) {
        const LbRow *row = lb_row_at(stored->claims, i);
        LbClaim claim = {.name = names->pdata[row->test], .status = row->status};
        g_array_append_val(source->claims, claim);
    }
    return source;
}

static bool is_repeat(const LbSource *a, const LbSource *b)
{
    return a->attempt == b->attempt && lb_same(a->digest, b->digest);
}

static bool is_replaced(const LbSource *stored, const GPtrArray *arriving)
{
    bool replaced = false;
    LB_EACH (const LbSource, source, arriving) {
        if (is_repeat(source, stored))
            return false;
        if (source->attempt != stored->attempt || lb_source_is_broken(source))
            continue;
        if (lb_source_is_results(stored) && lb_source_is_results(source))
            replaced |= lb_same(source->name, stored->name) || !stored->claims->len ||
                        lb_sources_overlap(source, stored);
        else
            replaced |= source->format == stored->format;
    }
    return replaced;
}

static bool would_fold(const LbSource *a, const LbSource *b)
{
    bool one_is_cut = !lb_json_text(a->facts, "problem") != !lb_json_text(b->facts, "problem");
    return a->attempt == b->attempt && !(one_is_cut && lb_same(a->name, b->name));
}

bool lb_admit(LbStore *store, const LbArrival *arrival, int64_t run, bool replace, GPtrArray *fresh,
              GArray *replaced, GError **error)
{
    g_autoptr(GPtrArray) stored = lb_store_sources(store, run);
    g_autoptr(GPtrArray) recalled = g_ptr_array_new_with_free_func((GDestroyNotify)lb_source_free);
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    LB_EACH (const LbStoredSource, file, stored) {
        LbSource *source = recall(store, file);
        g_ptr_array_add(recalled, source);
        if (replace && is_replaced(source, arrival->sources))
            g_array_append_val(replaced, file->id);
        else
            g_ptr_array_add(members, source);
    }
    size_t kept = members->len;
    LB_EACH (LbSource, source, arrival->sources) {
        bool repeat = false;
        LB_EACH (const LbSource, member, members)
            repeat |= is_repeat(source, member);
        if (!repeat) {
            g_ptr_array_add(members, source);
            g_ptr_array_add(fresh, source);
        }
    }
    const LbSource *first, *second;
    if (!lb_find_overlap(members, kept, would_fold, &first, &second))
        return true;
    return lb_fail(
        error,
        "%s: has the same tests as %s, in lane '%s' of build '%s'; that lane was left as it "
        "was. Use --attempt N for a retry, --replace for a correction, or --lane for another lane",
        second->path, first->path, arrival->lane, arrival->build);
}
