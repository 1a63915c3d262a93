/* The build in one sentence, and its verdict with the reasons. */
#pragma once

#include "report/site/content.h"

char *lb_headline(const LbSite *site);
char *lb_verdict_reasons(const LbReadyAnswer *ready);
/* The clauses of the headline, each with the address of its evidence. */
json_t *lb_headline_view(const LbSite *site);
