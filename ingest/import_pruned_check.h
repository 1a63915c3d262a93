/* A damaged row of a pruned run is refused: read as blank, it would close a silenced failure. */
#pragma once

#include "core/base/base.h"

/* `detail` is the row's, parsed, or NULL. Rows of other kinds pass. */
bool lb_pruned_row_check(const json_t *row, const json_t *detail, GError **error);
