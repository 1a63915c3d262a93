/* From paths and options to runs that are ready to store. Nothing here touches the database. */
#pragma once

#include "core/model/name_pool.h"
#include "ingest/import.h"
#include "ingest/place/request.h"

typedef struct {
    GPtrArray *runs;
    /* Lanes' folders without results: runs only if the lane proves to be known. */
    GPtrArray *resultless;
    LbStrings *no_lanes; /* the names of those that did not */
    GPtrArray *trees;    /* LbTree */
    LbImport *import;
    const char *build_origin;
    LbNamePool *names;
} LbGathering;

bool lb_gather(LbGathering *gathering, const char *const *paths, LbRequest *request,
               const LbConfig *config, LbNotifier *notifier, GError **error);
/* Whether a folder without results has some that could not be read, or a log of a stop. */
bool lb_gathering_has_unread(const LbGathering *gathering);
void lb_gathering_clear(LbGathering *gathering);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LbGathering, lb_gathering_clear)
