/* What can be settled about names only once a run's files are together. */
#pragma once

#include "core/config/config.h"
#include "core/model/arrival.h"

/* Keeps a format that cannot tell namesakes apart from adding one more, and warns where a pass
 * still hides a skip. */
void lb_settle_names(LbArrival *arrival);
/* Comes before that. See lb_number_addresses. */
void lb_number_arriving_addresses(const LbArrival *arrival, const LbConfig *config);
