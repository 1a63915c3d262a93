#pragma once

#include "report/site/content.h"

/* Each is a GString. */
GPtrArray *lb_test_scripts(const LbSite *site, size_t *tests_per_script);
