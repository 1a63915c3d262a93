/* Addresses within the site, and those that the config gives. */
#pragma once

#include "core/config/addresses.h"
#include "report/site/content.h"

/* A link within the site. `key` may be NULL. */
char *lb_page_href(const LbSite *site, const char *page, const char *key, const char *value);
void lb_view_set_href(const LbSite *site, json_t *view, const char *page, const char *key,
                      const char *value);
/* `file` is within the test's tree; NULL is the test itself. */
char *lb_source_url(const LbSite *site, uint32_t test, const char *file, int64_t line);
