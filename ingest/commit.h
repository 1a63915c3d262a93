/* Storing what was gathered, in one transaction, and saying what became of it. */
#pragma once

#include "ingest/place/gather.h"

bool lb_commit(LbGathering *gathering, const LbRequest *request, const LbConfig *config,
               LbStore *store, LbNotifier *notifier, GError **error);
