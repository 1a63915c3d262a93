/* Reading back what `litboard export` wrote. Rows may come in any order, across files. */
#pragma once

#include "core/model/source.h"
#include "ingest/io/stream.h"
#include "store/store.h"

typedef struct LbImport LbImport;

LbImport *lb_import_new(void);
void lb_import_free(LbImport *import);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbImport, lb_import_free)

bool lb_import_recognises(const char *head);
/* Several threads may call this at once. */
void lb_import_read(LbImport *import, LbStream *text, const char *path);
/* Whether `path` was an export. */
bool lb_import_has_read(const LbImport *import, const char *path);
/* Whether it has nothing for lb_import_put_rest. */
bool lb_import_is_empty(const LbImport *import);

/* Moves each whole run to `arrivals`, and gives an error notice for each of the others. */
void lb_import_take_runs(LbImport *import, GPtrArray *arrivals, LbNotifier *notifier);
/* Stores the trees and what pruned runs last showed. */
void lb_import_put_rest(const LbImport *import, LbStore *store);
