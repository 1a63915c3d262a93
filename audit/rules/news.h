/* Which findings are new. */
#pragma once

#include "audit/rules/audit.h"

/* The audit, with each finding marked new if the build before lacked it, or lacked some of its
 * tests or lanes. That build is audited on the ledgers' way to this one, so call this before any
 * other use of them. */
LbAuditAnswer *lb_audit_with_news(LbSurvey *survey, LbWaivers *waivers);

void lb_audit_drop_old(LbAuditAnswer *answer);
