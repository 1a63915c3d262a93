/* The matrix's names, with each folder spelt once. */
#pragma once

#include "report/site/grid.h"

/* As JSON: RowNames in templates/data.js. */
void lb_append_row_names(GString *out, const LbGrid *grid);
