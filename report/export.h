/* History as flat JSON Lines; docs/formats.md describes the rows. */
#pragma once

#include "core/config/config.h"
#include "store/read.h"

/* Gets each run's rows. `path` is where they belong in a folder. */
typedef bool (*LbExportSink)(const char *path, const GString *rows, void *data, GError **error);

/* `branch` and `build` may be NULL, for all. */
bool lb_export(LbStore *store, const LbConfig *config, const char *branch, const char *build,
               LbExportSink sink, void *data, GError **error);
