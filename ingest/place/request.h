/* What the options of an ingest say about its runs. */
#pragma once

#include "core/model/arrival.h"
#include "ingest/place/place.h"

typedef struct {
    const LbOptions *options;
    LbLaneBy lane_by;
    int attempt;
    int64_t date;
    bool dated;
    const char *mode;
    const char *build; /* from --build, or NULL */
    bool for_reading;  /* the results go to memory, to answer one question */
    GPtrArray *revisions;
} LbRequest;

bool lb_request_read(LbRequest *request, const LbOptions *options, GError **error);
void lb_request_clear(LbRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LbRequest, lb_request_clear)

/* The name of the build for files under the date folder `night`, which may be NULL.
 * `origin`, if given, is set to how it was chosen. */
char *lb_request_build(const LbRequest *request, const char *night, const char **origin);
/* A run with no files yet. */
LbArrival *lb_request_arrival(const LbRequest *request, const char *night, const char *lane);
