/* The site in brief, as Markdown for a CI job's summary. */
#pragma once

#include "report/site/content.h"

GString *lb_summary_markdown(const LbSite *site);
