/* The verdict as badge.svg. */
#pragma once

#include "report/site/content.h"

bool lb_write_badge(const LbSite *site, GString *out, GError **error);
