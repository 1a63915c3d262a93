#include "audit/fleet/latest.h"

#include "core/base/date.h"

const LbBuild *lb_latest_build(const GPtrArray *builds)
{
    const LbBuild *latest = NULL;
    LB_EACH (const LbBuild, build, builds)
        latest = build->pruned ? latest : build;
    return latest;
}

const LbBuild *lb_latest_so_far(const GPtrArray *builds, int64_t now)
{
    const LbBuild *latest = NULL;
    LB_EACH (const LbBuild, build, builds)
        latest = lb_date_is_future(build->date, now) ? latest : build;
    return latest;
}

const LbBuild *lb_build_at_date(const GPtrArray *builds, int64_t date)
{
    const LbBuild *last = NULL;
    LB_EACH (const LbBuild, build, builds)
        last = build->date <= date ? build : last;
    return last;
}

const LbBuild *lb_last_stored(const GPtrArray *builds)
{
    const LbBuild *last = NULL;
    LB_EACH (const LbBuild, build, builds)
        if (build->stored && (!last || build->stored >= last->stored))
            last = build;
    return last;
}

static void warn_of_future(LbStrings *warnings, const LbBuild *judged, const LbBuild *so_far)
{
    g_autofree char *other =
        so_far ? g_strdup_printf("; the latest that is not is '%s'", so_far->name) : g_strdup("");
    lb_strings_printf(warnings,
                      "build '%s' is dated %s, which is in the future%s. Correct it with 'ingest "
                      "--replace --date', or remove it with 'prune --build'",
                      judged->name, lb_date_day(judged->date).text, other);
}

static void warn_of_order(LbStrings *warnings, const LbBuild *judged, const LbBuild *stored)
{
    g_autofree char *why =
        judged->date == stored->date
            ? g_strdup("has the same date and an earlier name; a time in --date orders them")
            : g_strdup_printf("is dated %s, before %s", lb_date_instant(stored->date).text,
                              lb_date_instant(judged->date).text);
    lb_strings_printf(
        warnings,
        "'ready' judges build '%s' of branch '%s', not '%s', which was stored last but "
        "%s. Use --build to choose",
        judged->name, judged->branch, stored->name, why);
}

LbStrings *lb_build_warnings(const GPtrArray *builds, const LbBuild *judged, const LbBuild *stored,
                             int64_t now)
{
    LbStrings *warnings = lb_strings_new();
    if (lb_date_is_future(judged->date, now))
        warn_of_future(warnings, judged, lb_latest_so_far(builds, now));
    if (stored && stored != judged)
        warn_of_order(warnings, judged, stored);
    return warnings;
}
