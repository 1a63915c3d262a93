/* Reading a run's results, devices and revisions. It brings in the store's other readers too. */
#pragma once

#include "core/model/device.h"
#include "core/model/revision.h"
#include "store/builds.h"
#include "store/loans.h"
#include "store/rows.h"
#include "store/sources.h"
#include "store/test_names.h"
#include "store/texts.h"

/* `count` cells, by test id. */
LbCell *lb_store_cells(LbStore *store, const LbRun *run, size_t count);
/* The same by the ids of the names as they were reported; see joins.h. */
LbCell *lb_store_reported_cells(LbStore *store, const LbRun *run, size_t count);
/* In order of test id. A pruned run has only those with a reason. */
GArray *lb_store_rows(LbStore *store, const LbRun *run);
/* Of one result: ids for lb_store_text or, for the log, lb_store_blob. */
uint32_t lb_store_reason(LbStore *store, const LbRun *run, uint32_t test);
uint32_t lb_store_log(LbStore *store, const LbRun *run, uint32_t test);
uint32_t lb_store_metrics(LbStore *store, const LbRun *run, uint32_t test);
/* In milliseconds. The `ms` of a part is that of the whole run. */
int64_t lb_store_duration(LbStore *store, const LbRun *run);
/* The id of each device's description, for lb_store_json. Equal devices have equal ids. */
GArray *lb_store_device_ids(LbStore *store, const LbRun *run);
GPtrArray *lb_store_devices(LbStore *store, const LbRun *run);
GPtrArray *lb_store_revisions(LbStore *store, const LbRun *run);
