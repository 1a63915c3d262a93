#include "core/model/tracker.h"

#include "core/base/text.h"

/* The groups are the project and the id. The first that fits wins. */
static const char *const spellings[] = {
    ("^(?:https?://)?[\\w-]+[.:][^/\\s]+/(?:repos/)?(\\S+?)(?:/-)?/(?:issues|pulls?|work_items)/"
     "(\\d+)(?:[/?#]\\S*)?$"),
    ("^https?://(?:www\\.)?([^\\s?#]+?)/(?:issues?/|bugs?/|tickets?/|show_bug\\.cgi\\?id=)(\\d+)/"
     "?(?:#\\S*)?$"),
    "^([\\w.-]+/[\\w./-]+)#(\\d+)$",
    "^()(?:pr ?|issue ?|gh-)?#?(\\d+)(?:\\.0)?$",
    "^()(?:https?://\\S+/)?([a-z][a-z0-9]+-\\d+)(?:[/?#]\\S*)?$",
    "^()https?://(?:www\\.)?([^\\s#]*[^\\s#/])/?(?:#\\S*)?$",
};

LbTracker *lb_tracker_parse(const char *text)
{
    static GRegex *patterns[G_N_ELEMENTS(spellings)];
    g_autofree char *lower = g_ascii_strdown(text ? text : "", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        g_auto(GStrv) parts = lb_regex_groups(lb_regex(&patterns[i], spellings[i]), lower);
        if (!parts)
            continue;
        LbTracker tracker = {g_strdup(parts[2]), *parts[1] ? g_strdup(parts[1]) : NULL};
        return g_memdup2(&tracker, sizeof tracker);
    }
    return NULL;
}

void lb_tracker_free(LbTracker *tracker)
{
    if (!tracker)
        return;
    g_free(tracker->id);
    g_free(tracker->project);
    g_free(tracker);
}

bool lb_trackers_match(const LbTracker *one, const LbTracker *other)
{
    return one && other && lb_same(one->id, other->id) &&
           (!one->project || !other->project || lb_same(one->project, other->project));
}
