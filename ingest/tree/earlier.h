/* Folders of tests as they stood before a change, which git still has. */
#pragma once

#include "core/config/config.h"
#include "core/model/tree.h"

/* The tables' paths are absolute. */
typedef struct {
    char *commit;
    GPtrArray *trees;    /* with the roots that they would have today */
    GHashTable *renames; /* the later path of each renamed file, by its earlier one */
    GHashTable *texts;   /* what each file that has since changed held, by its earlier path */
} LbEarlier;

/* The suites that `folders` held at the last commit that `revision` and HEAD share. */
LbEarlier *lb_scan_earlier(const GPtrArray *folders, const char *revision, const LbConfig *config,
                           GError **error);
void lb_earlier_free(LbEarlier *earlier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbEarlier, lb_earlier_free)
