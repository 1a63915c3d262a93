/* The static site. */
#pragma once

#include "audit/fleet/history.h"

typedef struct {
    const char *title; /* or NULL */
    bool single_file;
    const LbBuild *against; /* for the verdict, or NULL */
} LbSiteOptions;

/* {path: GBytes}, for lb_publish_site. */
GHashTable *lb_site_files(LbHistory *history, const LbSiteOptions *options, GError **error);
