#include "store/replace.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/model/origin.h"
#include "core/model/overlap.h"

static bool is_from_same_place(const LbSource *file, const LbSource *arriving)
{
    if (file->origin && arriving->origin)
        return lb_origin_is_at(arriving->origin, file->origin);
    return lb_same(file->name, arriving->name);
}

static bool may_replace(const LbSource *file, const LbSource *arriving)
{
    return arriving->attempt == file->attempt && !lb_source_is_broken(arriving) &&
           lb_source_is_results(arriving) == lb_source_is_results(file);
}

/* Whether `arriving` corrects some stored file of its own place that has results. */
static bool corrects_another(const LbSource *arriving, const GPtrArray *stored)
{
    LB_EACH (const LbSource, other, stored)
        if (may_replace(other, arriving) && is_from_same_place(other, arriving) &&
            !lb_same(other->digest, arriving->digest) && lb_sources_overlap(other, arriving))
            return true;
    return false;
}

static bool has_most_of(const LbSource *source, const json_t *tests)
{
    size_t count = 0;
    for (size_t i = 0; i < source->claims->len; i++)
        count += lb_source_claim(source, i)->status != LB_EXCLUDED &&
                 lb_json_has_text(tests, lb_source_claim(source, i)->name);
    return count * 2 > json_array_size(tests);
}

static bool is_quiet(const LbSource *source)
{
    return lb_json_flag(source->facts, "quiet") || lb_source_unnamed(source);
}

static bool is_same_shard(const LbSource *file, const LbSource *arriving, const GPtrArray *stored)
{
    const json_t *had = json_object_get(file->facts, "had");
    if (had)
        return file->format == arriving->format && has_most_of(arriving, had);
    if (file->format == arriving->format && lb_sources_overlap(file, arriving))
        return true;
    if (!is_from_same_place(file, arriving) ||
        (json_object_get(file->facts, "shards") && !lb_same_shards(file->facts, arriving->facts)))
        return false;
    if (!lb_source_selected(file) && !lb_source_unnamed(file))
        return !corrects_another(arriving, stored);
    /* Such logs name only their failures, which a correction need not share. */
    return (is_quiet(file) || is_quiet(arriving)) &&
           lb_json_int(file->facts, "announced") == lb_json_int(arriving->facts, "announced");
}

/* Its folder was given again, and now has those tests in another format only. */
static bool has_left_its_folder(const LbSource *file, const LbSource *arriving,
                                const GPtrArray *relatives)
{
    if (!arriving->from_folder || !lb_origins_share_folder(file->origin, arriving->origin) ||
        !lb_sources_overlap(file, arriving))
        return false;
    LB_EACH (const LbSource, other, relatives)
        if (is_from_same_place(file, other))
            return false;
    return true;
}

/* The file's new version, or else any file of a folder that it has left. */
static const LbSource *successor_of_passed_over(const LbSource *file, const GPtrArray *relatives)
{
    const LbSource *neighbour = NULL;
    LB_EACH (const LbSource, arriving, relatives) {
        if (arriving->attempt != file->attempt)
            continue;
        if (is_from_same_place(file, arriving))
            return arriving;
        if (!arriving->from_folder || !arriving->origin ||
            !g_str_has_suffix(arriving->origin, arriving->name))
            continue;
        g_autofree char *folder =
            g_strndup(arriving->origin, strlen(arriving->origin) - strlen(arriving->name));
        g_autofree char *path = g_strconcat(folder, file->name, NULL);
        g_autofree char *place = lb_origin_of(path);
        if (lb_same(place, file->origin))
            neighbour = arriving;
    }
    return neighbour;
}

const LbSource *lb_successor(const LbSource *file, const GPtrArray *stored,
                             const GPtrArray *relatives)
{
    if (lb_source_is_passed_over(file))
        return successor_of_passed_over(file, relatives);
    LB_EACH (const LbSource, arriving, relatives) {
        if (!may_replace(file, arriving))
            continue;
        if (lb_source_is_results(file) ? is_same_shard(file, arriving, stored)
                                       : arriving->format == file->format)
            return arriving;
    }
    LB_EACH (const LbSource, arriving, relatives)
        if (may_replace(file, arriving) && has_left_its_folder(file, arriving, relatives))
            return arriving;
    return NULL;
}

GHashTable *lb_arriving_tests(const LbArrival *arrival)
{
    GHashTable *tests = g_hash_table_new(g_str_hash, g_str_equal);
    LB_EACH (const LbSource, arriving, arrival->sources)
        for (size_t i = 0; i < arriving->claims->len; i++)
            if (lb_status_finished(lb_source_claim(arriving, i)->status))
                g_hash_table_add(tests, (void *)lb_source_claim(arriving, i)->name);
    return tests;
}

/* How many of the file's own tests were run again, and the failures among the rest. */
static size_t count_redone(const LbSource *file, GHashTable *arriving_tests, LbStrings *left_out)
{
    size_t count = 0;
    for (size_t i = 0; i < file->claims->len; i++) {
        const LbClaim *claim = lb_source_claim(file, i);
        if (g_hash_table_contains(arriving_tests, claim->name))
            count += claim->status != LB_EXCLUDED;
        else if (lb_status_failed(claim->status))
            lb_strings_add(left_out, claim->name);
    }
    return count;
}

/* The same file, largely the same, may have lost a test that should never have been in it. */
static bool is_correction(const LbSource *file, const LbSource *successor, size_t redone)
{
    bool has_its_number =
        json_object_get(file->facts, "shards") && lb_same_shards(file->facts, successor->facts);
    if (!is_from_same_place(file, successor) && !has_its_number)
        return false;
    return redone * 2 > lb_source_selected(file) ||
           (is_quiet(successor) &&
            lb_json_int(successor->facts, "announced") >= lb_json_int(file->facts, "announced"));
}

bool lb_check_replacement(const LbSource *file, const LbSource *successor, const LbArrival *arrival,
                          GHashTable *arriving_tests, GError **error)
{
    g_autoptr(LbStrings) left_out = lb_strings_new();
    size_t redone = count_redone(file, arriving_tests, left_out);
    if (!left_out->len || is_correction(file, successor, redone))
        return true;
    g_autofree char *names = lb_strings_join(left_out, ", ", 3);
    return lb_fail(
        error,
        "%s: has no result for %s of %s (%s), so it cannot replace it; lane '%s' of build "
        "'%s' was left as it was. Use --attempt N for a retry, give every shard in one "
        "command, or remove the run with 'litboard prune --build BUILD --lane LANE'",
        successor->path, lb_count(left_out->len, "failure").text, file->path, names, arrival->lane,
        arrival->build);
}

void lb_explain_keeping(const LbSource *file, const GPtrArray *relatives, LbStrings *warnings)
{
    bool is_bad = lb_json_text(file->facts, "problem") != NULL;
    LB_EACH (const LbSource, arriving, relatives) {
        if (!may_replace(file, arriving) || !lb_source_is_results(file) ||
            !(is_from_same_place(file, arriving) ||
              (is_bad && lb_same_file_name(file->name, arriving->name))))
            continue;
        lb_strings_printf(
            warnings,
            "kept %s, since nothing shows that %s is the same shard; if it is, remove "
            "the run with 'litboard prune --build BUILD --lane LANE' first",
            file->path, arriving->path);
        return;
    }
}
