/* lit's GoogleTest format.
 *
 * lit runs each program in shards, and its progress lines name those. Its summary and its files
 * name the cases instead, as FOLDER/PROGRAM/SUITE/CASE, and a shard only if it left no report or
 * failed with no failing case. GTEST_SKIP() becomes SKIPPED, which otherwise means "not reached".
 */
#pragma once

#include "core/model/signs.h"
#include "core/model/source.h"

/* Whether a name could be a case, or an unsharded program: in a folder, with no file's suffix. */
bool lb_lit_gtest_may_name(const char *name);

/* Whether it names every shard of some program. Other tests may have a shard's shape by chance. */
bool lb_lit_gtest_has_all_shards(const LbSource *source);

/* Adds {case's name: its output} for each failure in the output of a shard or unsharded program.
 * Returns whether there was any. */
bool lb_lit_gtest_split_output(const char *shard, const char *output, json_t *cases);

/* Doubts the source if the claim just added, with this output, is a shard that crashed or timed out
 * before it wrote its report. */
void lb_lit_gtest_check_last(LbSource *source, const char *output);

/* For a file of lit's: makes skipped cases UNSUPPORTED, and doubts what shows that cases are
 * missing. Notes cases in `signs`. Returns how many cases were skipped. */
int64_t lb_lit_gtest_settle(LbSource *source, LbSigns *signs);
