/* The build in one sentence, and its verdict with the reasons. */
#pragma once

#include "report/site/content.h"

char *lb_headline(const LbSite *site);
char *lb_verdict_reasons(const LbReadyAnswer *ready);
