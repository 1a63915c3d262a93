/* A quoted clause, as `why`, `disables` and the site write it. */
#pragma once

#include "audit/features/citation.h"

json_t *lb_citation_json(const LbCitation *citation);
