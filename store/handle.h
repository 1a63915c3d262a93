/* An open database. store.h opens one, and sql.h has its fields. */
#pragma once

typedef struct LbStore LbStore;
