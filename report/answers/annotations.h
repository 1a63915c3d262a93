/* Findings as GitHub Actions workflow commands. */
#pragma once

#include "report/document.h"

/* `answer` is an LbAuditAnswer. */
void lb_findings_annotations(LbDocument *document, const void *answer);
