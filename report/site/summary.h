#pragma once

#include "report/site/content.h"

GString *lb_summary_markdown(const LbSite *site);
bool lb_write_badge(const LbSite *site, GString *out, GError **error);
