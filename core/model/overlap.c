#include "core/model/overlap.h"

#include "core/base/json.h"

bool lb_same_shards(const json_t *a, const json_t *b)
{
    const json_t *left = json_object_get(a, "shards"), *right = json_object_get(b, "shards");
    return left == right || json_equal(left, right);
}

/* Logs of lit -s name too few tests to compare, but two runs of one suite announce one number. */
static bool announce_alike(const LbSource *a, const LbSource *b)
{
    return a->format == LB_FORMAT_LIT_LOG && lb_source_unnamed(a) && lb_source_unnamed(b) &&
           lb_json_int(a->facts, "announced") == lb_json_int(b->facts, "announced") &&
           lb_same_shards(a->facts, b->facts);
}

bool lb_sources_overlap(const LbSource *a, const LbSource *b)
{
    if (announce_alike(a, b))
        return true;
    size_t shared = 0;
    for (size_t i = 0, j = 0; i < a->claims->len && j < b->claims->len;) {
        const LbClaim *left = lb_source_claim(a, i), *right = lb_source_claim(b, j);
        int order = strcmp(left->name, right->name);
        shared += order == 0 && left->status != LB_EXCLUDED && right->status != LB_EXCLUDED;
        i += order <= 0;
        j += order >= 0;
    }
    return shared && shared * 2 > MIN(lb_source_selected(a), lb_source_selected(b));
}

/* `holders` maps a test to the earlier files that have it, so that thousands of small files are
 * not compared pair by pair. Adds `source` to it. */
static const LbSource *find_earlier(GHashTable *holders, const LbSource *source,
                                    LbPairFilter matters)
{
    g_autoptr(GHashTable) compared = g_hash_table_new(NULL, NULL);
    g_hash_table_add(compared, (void *)source);
    static const LbClaim unnamed = {.name = ""};
    size_t count = source->claims->len + (lb_source_unnamed(source) > 0);
    for (size_t i = 0; i < count; i++) {
        const LbClaim *claim = i < source->claims->len ? lb_source_claim(source, i) : &unnamed;
        if (claim->status == LB_EXCLUDED)
            continue;
        GSList *others = g_hash_table_lookup(holders, claim->name);
        for (const GSList *other = others; other && matters; other = other->next)
            if (g_hash_table_add(compared, other->data) && matters(other->data, source) &&
                lb_sources_overlap(other->data, source))
                return other->data;
        if (!others || others->data != source) {
            g_hash_table_steal(holders, claim->name);
            g_hash_table_insert(holders, (void *)claim->name,
                                g_slist_prepend(others, (void *)source));
        }
    }
    return NULL;
}

bool lb_find_overlap(const GPtrArray *sources, size_t settled, LbPairFilter matters,
                     const LbSource **earlier, const LbSource **later)
{
    size_t files[LB_FORMAT_END] = {0};
    LB_EACH (const LbSource, source, sources)
        files[source->format]++;
    for (LbFormat format = 0; format < LB_FORMAT_END; format++) {
        if (files[format] < 2)
            continue;
        g_autoptr(GHashTable) holders =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_slist_free);
        for (size_t i = 0; i < sources->len; i++) {
            *later = sources->pdata[i];
            if ((*later)->format != format)
                continue;
            *earlier = find_earlier(holders, *later, i < settled ? NULL : matters);
            if (*earlier)
                return true;
        }
    }
    return false;
}
