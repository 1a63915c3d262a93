/* Reading the files that a run was stored from. */
#pragma once

#include "core/model/source.h"
#include "store/handle.h"
#include "store/rows.h"

typedef struct {
    int64_t id;
    int attempt;
    char *name, *digest;
    char *origin;      /* or NULL */
    const char *label; /* its name, or its origin if a file from elsewhere has that name too */
    LbFormat format;
    json_t *facts;
    GArray *claims; /* LbRow, in order of name */
} LbStoredSource;

/* Its origin, or its name if that is all that is known. */
static inline const char *lb_stored_source_place(const LbStoredSource *source)
{
    return source->origin ? source->origin : source->name;
}

/* By attempt, and the most trusted format first. */
GPtrArray *lb_store_sources(LbStore *store, int64_t run);
