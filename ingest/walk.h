/* Finding and reading every file under the paths given, several at a time. */
#pragma once

#include "core/config/config.h"
#include "core/model/name_pool.h"
#include "ingest/import.h"

/* A path that the user gave. */
typedef struct {
    char *path;        /* as given */
    char *absolute;    /* NULL for standard input */
    bool is_container; /* a folder or an archive */
    bool is_archive;
    GPtrArray *found;
} LbRoot;

typedef struct {
    char **place;     /* its folders under the root, then its own name; empty for the root itself */
    LbSource *source; /* NULL for a folder */
    char *devices;    /* set when one file became several runs */
} LbFound;

/* Fails, having read nothing, if a path does not exist. */
GPtrArray *lb_walk(const char *const *paths, const LbConfig *config, LbImport *import,
                   LbNamePool *names, LbNotifier *notifier, GError **error);
