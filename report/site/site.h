/* The static site. */
#pragma once

#include "report/site/content.h"

/* {path: GBytes}, for lb_publish_site. */
GHashTable *lb_site_files(LbHistory *history, const LbSiteOptions *options, GError **error);
