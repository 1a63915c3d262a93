/* Storing the files of runs. */
#pragma once

#include "core/model/arrival.h"
#include "store/handle.h"

/* Stores each LbArrival, less those that lb_admit refuses, which get an error notice. */
void lb_store_put(LbStore *store, const GPtrArray *arrivals, bool replace, LbNotifier *notifier);
