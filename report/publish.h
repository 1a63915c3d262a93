/* Writing files so that a failure leaves what was there. */
#pragma once

#include "core/base/base.h"

/* Stands in every file of a site outside assets/. */
#define LB_SITE_SIGNATURE "Written by litboard"

/* Makes its folder if need be. */
bool lb_publish_file(const char *path, GBytes *bytes, GError **error);

/* The same for a page, which replaces only an earlier one. */
bool lb_publish_page(const char *path, GBytes *bytes, GError **error);

/* `files` maps paths within `folder` to GBytes. Files under assets/ must be named by their content.
 * Removes what an earlier site left and this one does not have, and touches nothing else. */
bool lb_publish_site(const char *folder, GHashTable *files, GError **error);
