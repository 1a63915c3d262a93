/* Carries out edits on a file's own bytes, so that all else in it stays as it was saved. */
#pragma once

#include "core/model/edit.h"
#include "ingest/tree/keywords.h"

/* `texts` are lines that each have their line end. Returns what each becomes, which is empty if it
 * goes; or NULL if the text is not what an edit expects. */
char **lb_rewrite(char *const *texts, const GPtrArray *edits, const LbKeywords *keywords);
