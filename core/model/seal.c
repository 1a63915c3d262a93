#include "core/model/seal.h"

#include "core/base/json.h"
#include "core/model/origin.h"

static void digest_text(GChecksum *checksum, const char *text)
{
    g_checksum_update(checksum, (const guchar *)(text ? text : ""),
                      text ? (gssize)strlen(text) + 1 : 1);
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
