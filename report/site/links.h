/* Addresses within the site, and those that the config gives. */
#pragma once

#include "report/site/content.h"

/* A link within the site. `key` may be NULL. */
char *lb_page_href(const LbSite *site, const char *page, const char *key, const char *value);
void lb_view_set_href(const LbSite *site, json_t *view, const char *page, const char *key,
                      const char *value);
/* `url` if it is http or https, else NULL. */
const char *lb_web_url(const char *url);
/* The config's [links] pattern under `key`, for that repository or suite, with each {name} of the
 * NULL-terminated name and value pairs filled in. NULL if there is none. */
char *lb_configured_url(const LbSite *site, const char *key, const char *owner,
                        const char *const *pairs);
/* `file` is within the test's tree; NULL is the test itself. */
char *lb_source_url(const LbSite *site, uint32_t test, const char *file, int64_t line);
