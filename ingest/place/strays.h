/* Folders without results: a lane whose run left none, or only a place for strays, which are files
 * that were passed over and lie in no lane's folder, such as a log of the whole job. */
#pragma once

#include "ingest/place/gather.h"
#include "store/store.h"

/* Empties the gathering's `resultless`. Lanes join its runs, and strays go to each run of their
 * build. */
void lb_admit_resultless(LbGathering *gathering, const LbConfig *config, LbStore *store,
                         LbNotifier *notifier);
