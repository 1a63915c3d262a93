#include "ingest/results/lit_gtest.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/model/test_name.h"

#define SHARD_HEADING "Script(shard):\n"
#define CASE_HEADING "\nScript:\n--\n"
#define FILTER " --gtest_filter="

bool lb_lit_gtest_may_name(const char *name)
{
    const char *file = lb_name_file(name);
    return file != lb_name_path(name) && (!strchr(file, '.') || g_str_has_suffix(file, ".exe"));
}

/* An unsharded program that was not reached has fewer parts, or "." for its folder. */
static bool is_surely_a_case(const char *name)
{
    static GRegex *shape;
    const char *slash = strrchr(name, '/');
    return slash && !strchr(slash, '.') &&
           g_regex_match(lb_regex(&shape, "/[^/]+/(?!_/)[^/.]+/[^/.]+$"), lb_name_path(name), 0,
                         NULL) &&
           !lb_name_is_shard(name);
}

static const char *last_two_parts(const char *name)
{
    const char *path = lb_name_path(name), *start = lb_name_file(name);
    for (start -= start > path; start > path && start[-1] != '/';)
        start--;
    return start;
}

bool lb_lit_gtest_has_all_shards(const LbSource *source)
{
    json_auto_t *seen = json_object();
    for (size_t i = 0; i < source->claims->len; i++) {
        const char *name = lb_source_claim(source, i)->name;
        if (!lb_name_is_shard(name))
            continue;
        const char *count = lb_name_file(name);
        g_autofree char *key =
            g_strdup_printf("%.*s%s", (int)(last_two_parts(name) - name), name, count);
        lb_json_set_int(seen, key, lb_json_int(seen, key) + 1);
        if (lb_json_int(seen, key) == g_ascii_strtoll(count, NULL, 10))
            return true;
    }
    return false;
}

/* lit puts a case in place of the last two parts of the name, sharded or not. */
static char *case_name(const char *shard, const char *filter)
{
    const char *end = last_two_parts(shard);
    g_autofree char *own = g_strdelimit(g_strndup(filter, strcspn(filter, "\n")), ".", '/');
    return g_strdup_printf("%.*s%s", (int)(end - shard), shard, own);
}

static bool left_no_report(const char *output)
{
    return lb_text_after(output, SHARD_HEADING) &&
           (strstr(output, "\n--\nshard JSON output does not exist") ||
            strstr(output, "\n--\nReached timeout of "));
}

bool lb_lit_gtest_split_output(const char *shard, const char *output, json_t *cases)
{
    if (!lb_text_after(output, SHARD_HEADING) || left_no_report(output))
        return false;
    bool found = false;
    g_auto(GStrv) sections = g_strsplit(output, CASE_HEADING, -1);
    LB_EACH_STRING (section, sections + 1) {
        const char *filter = g_strstr_len(section, (gssize)strcspn(section, "\n"), FILTER);
        if (!filter)
            continue;
        g_autofree char *name = case_name(shard, filter + strlen(FILTER));
        lb_json_set_printf(cases, name, "Script:\n--\n%s", section);
        found = true;
    }
    return found;
}

static void doubt_cases(LbSource *source, const char *shard)
{
    lb_source_doubt(source, "%s failed as a whole, so its GoogleTest cases are unknown", shard);
}

void lb_lit_gtest_check_last(LbSource *source, const char *output)
{
    const LbClaim *claim = lb_source_claim(source, source->claims->len - 1);
    if (lb_status_failed(claim->status) && left_no_report(output))
        doubt_cases(source, claim->name);
}

int64_t lb_lit_gtest_settle(LbSource *source, LbSigns *signs)
{
    bool all_shards = lb_lit_gtest_has_all_shards(source);
    int64_t skipped = 0;
    for (size_t i = 0; i < source->claims->len; i++) {
        LbClaim *claim = lb_source_claim(source, i);
        if (!signs->gtest_files && is_surely_a_case(claim->name))
            signs->gtest_files = 1;
        /* lit's JSON has no skipped cases. */
        if (claim->status == LB_SKIPPED && source->format != LB_FORMAT_LIT_JSON &&
            is_surely_a_case(claim->name)) {
            claim->status = LB_UNSUPPORTED;
            claim->reason = "GTEST_SKIP()";
            skipped++;
        } else if (all_shards && claim->status == LB_PASS && !claim->reason &&
                   lb_name_is_shard(claim->name)) {
            lb_source_doubt(source,
                            "GoogleTest shards passed with no cases, as with lit --no-execute");
        } else if (g_str_has_suffix(claim->name, LB_UNLISTED_CASES) ||
                   (lb_status_failed(claim->status) && !claim->reason &&
                    lb_name_is_shard(claim->name))) {
            doubt_cases(source, claim->name);
        }
    }
    return skipped;
}
