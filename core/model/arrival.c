#include "core/model/arrival.h"

#include "core/base/text.h"

LbArrival *lb_arrival_new(const char *branch, const char *build, const char *lane)
{
    LbArrival *arrival = g_new0(LbArrival, 1);
    arrival->branch = lb_text_line(branch);
    arrival->build = lb_text_line(build);
    arrival->lane = lb_text_line(lane);
    arrival->revisions = lb_revisions_new();
    arrival->notes = lb_strings_new();
    arrival->warnings = lb_strings_new();
    arrival->sources = g_ptr_array_new_with_free_func((GDestroyNotify)lb_source_free);
    return arrival;
}

void lb_arrival_free(LbArrival *arrival)
{
    g_free(arrival->branch);
    g_free(arrival->build);
    g_free(arrival->lane);
    g_free(arrival->mode);
    g_free(arrival->device);
    g_free(arrival->url);
    g_ptr_array_unref(arrival->revisions);
    g_ptr_array_unref(arrival->notes);
    g_ptr_array_unref(arrival->warnings);
    g_ptr_array_unref(arrival->sources);
    g_free(arrival);
}

bool lb_arrival_has_results(const LbArrival *arrival)
{
    LB_EACH (const LbSource, source, arrival->sources)
        if (lb_source_is_results(source))
            return true;
    return false;
}
