/* What lit.cfg.py and lit.local.cfg settle for a folder, as far as their plain idioms show. */
#pragma once

#include "core/config/config.h"
#include "core/model/directive.h"

/* What a folder's configs do to a feature. */
typedef enum {
    LB_FOLDER_MAY_ADD,
    LB_FOLDER_ADDS,
    LB_FOLDER_MAY_REMOVE,
    LB_FOLDER_REMOVES,
} LbFeatureEdit;

typedef struct {
    char *name;                /* the suite's, or NULL */
    GPtrArray *suffixes;       /* NULL until a config sets them */
    GPtrArray *excludes;       /* names of files and folders */
    GPtrArray *maybe_excludes; /* those excluded under a condition */
    GPtrArray *gates;          /* the LbDirectives that every test below gets */
    GHashTable *features;      /* by name, the LbFeatureEdit of the local configs */
    GPtrArray *limits;         /* the features of limit_to_features */
    LbDirective *limit;        /* where they are set, or NULL */
    char *digest;              /* of the local configs that are not wholly understood, or NULL */
    bool optional;             /* lit may not find the tests of this folder */
    bool computes_suffixes;    /* this folder's own config does */
    bool needs_run_lines;      /* the format is lit's ShTest */
} LbFolderSettings;

/* A copy of the parent folder's, or empty settings if `parent` is NULL. */
LbFolderSettings *lb_folder_settings_new(const LbFolderSettings *parent);
void lb_folder_settings_free(LbFolderSettings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbFolderSettings, lb_folder_settings_free)

/* `file` is the config's path from the suite's root. */
void lb_suite_config_read(LbFolderSettings *settings, const char *source, const char *file,
                          bool is_local, const LbConfig *config);
