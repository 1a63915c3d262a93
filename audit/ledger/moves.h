/* Tests that changed their name between two runs. */
#pragma once

#include "audit/fleet/history.h"
#include "store/checkpoint.h"

/* Appends an LbMove for each test that went and is known again among those that came in `build`:
 * by git's renames, by its name apart from an address or a place, by its path apart from case, with
 * its whole folder, or by its file name. */
void lb_find_moves(const LbHistory *history, const LbBuild *build, const LbCell *before,
                   const LbCell *after, GArray *moves);
/* The same between today's tests and those of trees that are not stored. */
void lb_find_edit_moves(const LbHistory *history, const GPtrArray *edited_trees,
                        const LbCell *before, const LbCell *after, GArray *moves);

/* Puts a run's cells under today's names, by the moves that came later than `after`. */
void lb_move_cells(const GArray *moves, LbWhen after, LbCell *cells);
