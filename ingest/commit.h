/* Storing what was gathered, in one transaction, and saying what became of it. */
#pragma once

#include "ingest/place/gather.h"

/* Derives what needs the layers above this one, before the transaction ends. */
typedef void (*LbCommitFinish)(LbStore *store, const LbConfig *config);

bool lb_commit(LbGathering *gathering, const LbRequest *request, const LbConfig *config,
               LbStore *store, LbCommitFinish finish, LbNotifier *notifier, GError **error);
