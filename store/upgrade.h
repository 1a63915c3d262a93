/* Private to store/: bringing a database of an earlier format up to today's. */
#pragma once

#include "store/sql.h"

enum { LB_APPLICATION_ID = 0x4c697442 /* "LitB" */ };

int64_t lb_format_version(void);
/* Within a writing transaction. Version 0 is a blank file. */
void lb_upgrade(LbStore *store, int64_t version);
