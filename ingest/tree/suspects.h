/* Lines that mean less, or more, to lit than they seem to. */
#pragma once

#include "core/model/tree.h"
#include "ingest/tree/keywords.h"

/* Adds the test's suspects. lit reads the first `lines_read` of its lines. */
void lb_find_suspects(LbTreeTest *test, char **lines, size_t lines_read, const LbKeywords *keywords,
                      const LbTreeWords *vocabulary);
