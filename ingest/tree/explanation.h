/* The reason or tracker written beside a directive. */
#pragma once

#include "core/model/directive.h"
#include "ingest/tree/keywords.h"

/* Sets a new directive's `reason` and `tracker` from a comment. */
void lb_directive_explain(LbDirective *directive, const char *comment, const LbConfig *config);
/* Finds that comment beside the directive's line. */
void lb_directive_find_explanation(LbDirective *directive, char **lines, const LbKeywords *keywords,
                                   const LbConfig *config);
/* Whether a comment has a word such as "fails", "bug" or "FIXME". */
bool lb_speaks_of_fault(const char *comment);
