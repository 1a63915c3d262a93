/* A stored run's cells, with what the config and the tree add to them. */
#pragma once

#include "audit/fleet/history.h"

/* By test id, with idle passes marked. */
LbCell *lb_history_cells(const LbHistory *history, const LbRun *run);
