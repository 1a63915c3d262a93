/* Findings, as audit, lint and the site's summary write them. */
#pragma once

#include "audit/rules/audit.h"
#include "report/document.h"

json_t *lb_unchecked_json(const LbAuditAnswer *answer);
/* The keys that audit and lint share, added to `json`, which is returned. */
json_t *lb_findings_json(json_t *json, const LbAuditAnswer *answer);

LbTone lb_finding_tone(const LbFinding *finding);
/* Its severity, or "waived". */
const char *lb_finding_label(const LbFinding *finding);
/* "2 errors, 1 note". */
char *lb_findings_count(const GPtrArray *findings);
void lb_findings_layout(LbDocument *document, const GPtrArray *findings, size_t most);
void lb_unchecked_layout(LbDocument *document, const LbAuditAnswer *answer);
void lb_findings_sheet(LbDocument *document, json_t *json);
/* "2 of 8 tests ran WHERE", and how many of those a lane that is out would have run. */
char *lb_never_ran_text(const LbAuditAnswer *answer, const char *where);
