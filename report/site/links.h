/* Addresses within the site, and those that the config gives. */
#pragma once

#include "core/config/addresses.h"
#include "report/site/content.h"

/* A link within the site. `key` may be NULL. */
char *lb_page_href(const LbSite *site, const char *page, const char *key, const char *value);
/* Sets "href" to the same. */
void lb_view_set_href(const LbSite *site, json_t *view, const char *page, const char *key,
                      const char *value);
/* NULL if the site does not go back to that build. */
char *lb_build_href(const LbSite *site, const char *build);
/* NULL for a test that has been gone for so long that it has no page. */
char *lb_test_href(const LbSite *site, const char *test);
/* Sets `key` to `href`, which it takes, or to null. */
void lb_view_take_href(json_t *view, const char *key, char *href);
/* `file` is within the test's tree; NULL is the test itself. */
char *lb_source_url(const LbSite *site, uint32_t test, const char *file, int64_t line);
