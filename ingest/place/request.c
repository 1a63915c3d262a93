#include "ingest/place/request.h"

#include "core/base/date.h"
#include "core/base/options.h"

static bool read_revisions(LbRequest *request, GError **error)
{
    LB_EACH (const char, given, lb_options_all(request->options, "revision")) {
        g_autofree char *text = g_strstrip(lb_text_line(given));
        char *equals = strchr(text, '=');
        if (equals)
            *equals = '\0';
        if (!*text || (equals && !equals[1]))
            return lb_fail(error, "--revision takes SHA or REPO=SHA, not '%s'", given);
        lb_revisions_add(request->revisions, equals ? text : "", equals ? equals + 1 : text);
    }
    return true;
}

bool lb_request_read(LbRequest *request, const LbOptions *options, GError **error)
{
    const char *date = lb_options_get(options, "date"),
               *mode_name = lb_options_get(options, "mode");
    *request = (LbRequest){.options = options,
                           .date = lb_date_now(),
                           .dated = date != NULL,
                           .build = lb_options_get(options, "build"),
                           .revisions = lb_revisions_new()};
    int lane_by = LB_LANE_BY_CONTENT;
    int64_t attempt = 1;
    if (!lb_options_choice(options, "lane-by", "dir|file", &lane_by, error) ||
        !lb_options_number(options, "attempt", &attempt, error) ||
        (date && !lb_date_parse(date, &request->date, error)) || !read_revisions(request, error))
        return false;
    request->lane_by = (LbLaneBy)lane_by;
    request->attempt = (int)attempt;
    LbMode mode = LB_MODE_FULL;
    if (mode_name && !lb_mode_parse(mode_name, &mode))
        return lb_fail(error, "--mode takes full|build-only|run-only, not '%s'", mode_name);
    request->mode = mode_name ? lb_mode_name(mode) : NULL;
    LB_EACH_STRING (name, ((const char *const[]){"lane", "build", "branch", NULL}))
        if (lb_same(lb_options_get(options, name), ""))
            return lb_fail(error, "--%s is empty", name);
    if (lb_options_has(options, "lane") && lb_options_has(options, "lane-by"))
        return lb_fail(error, "give --lane or --lane-by, not both");
    return true;
}

void lb_request_clear(LbRequest *request)
{
    g_clear_pointer(&request->revisions, g_ptr_array_unref);
}

char *lb_request_build(const LbRequest *request, const char *night, const char **origin)
{
    LbPhrase day = lb_date_day(request->date);
    const LbRevision *revision = lb_array_at(request->revisions, 0);
    const struct {
        const char *name, *origin;
    } choices[] = {
        {request->build, "--build"},
        {night, "its folder's name"},
        {revision ? revision->commit : NULL, "the revision"},
        {day.text, request->dated ? "the UTC day of --date" : "today's UTC date"},
    };
    size_t chosen = 0;
    while (!choices[chosen].name)
        chosen++;
    if (origin)
        *origin = choices[chosen].origin;
    return lb_text_line(choices[chosen].name);
}

static char *option_text(const LbRequest *request, const char *name)
{
    const char *value = lb_options_get(request->options, name);
    return lb_filled(value) ? lb_text_line(value) : NULL;
}

LbArrival *lb_request_arrival(const LbRequest *request, const char *night, const char *lane)
{
    g_autofree char *build = lb_request_build(request, night, NULL);
    LbArrival *arrival = lb_arrival_new(lb_options_branch(request->options), build, lane);
    arrival->date = request->date;
    arrival->dated = request->dated || lb_date_of_name(request->build, &arrival->date) ||
                     lb_date_of_name(night, &arrival->date);
    arrival->mode = g_strdup(request->mode);
    arrival->device = option_text(request, "device");
    arrival->url = option_text(request, "url");
    arrival->partial = lb_options_has(request->options, "partial");
    LB_EACH (const LbRevision, revision, request->revisions)
        lb_revisions_add(arrival->revisions, revision->repository, revision->commit);
    return arrival;
}
