#include "ingest/results/gtest.h"

bool lb_gtest_never_started(const char *timestamp)
{
    /* The epoch in local time. */
    return lb_text_after(timestamp, "1970-01-01T") || lb_text_after(timestamp, "1969-12-31T");
}

const char *lb_gtest_warn_never_started(LbReading *reading)
{
    lb_source_warn(reading->source, "tests reported as completed have a 1970 timestamp, so they "
                                    "never ran; they count as UNSUPPORTED");
    return "never started: GoogleTest's global environment skipped it";
}

bool lb_gtest_refuse_listing(GError **error)
{
    return lb_fail(error, "this is a listing from --gtest_list_tests: nothing ran");
}
