/* Findings, as finding.html shows them. */
#pragma once

#include "report/site/lists.h"

/* Of LbFinding. */
extern const LbListForm lb_finding_list;
