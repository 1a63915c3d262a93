/* The disables as the database's view lists them. */
#pragma once

#include "core/config/config.h"
#include "store/read.h"

/* Stores the rows of each tree that has none yet. */
void lb_record_disables(LbStore *store, const LbConfig *config);
