/* Private to the export: what is left of pruned builds. ingest/import_pruned.c reads it back. */
#pragma once

#include "report/export_row.h"

/* `builds` are those of the branch. `run` is NULL for a pruned build that had none. */
void lb_export_pruned(LbExport export, const GPtrArray *builds, const LbRun *run);
