/* A test's directives, exactly as lit reads them. */
#pragma once

#include "core/base/json.h"
#include "core/config/config.h"
#include "core/model/directive.h"

/* Where lit's leftmost keyword stands on a line, or NULL. `keyword` includes its ':' or '.'. */
const char *lb_find_keyword(const char *line, const char **keyword);

/* Fills the test's `directives`, `error` and `runs_if`. Returns how many lines lit reads before any
 * END., and sets whether one of them is a RUN line. */
size_t lb_read_directives(json_t *test, char **lines, const LbConfig *config, bool *has_run);

/* Sets a directive's `reason` and `tracker` from a comment. */
void lb_directive_explain(json_t *directive, const char *comment, const LbConfig *config);
/* Finds that comment beside the directive's line. */
void lb_directive_find_explanation(json_t *directive, char **lines, const LbConfig *config);

/* Adds the %if conditions and `runs_if`. `commands` is [[line, text, continued text...]];
 * `parked` has the RUNx lines. */
void lb_read_run_lines(json_t *test, const json_t *commands, const json_t *parked,
                       const LbConfig *config);

/* Adds the `suspects`: lines that mean less, or more, to lit than they seem to. */
void lb_find_suspects(json_t *test, char **lines, size_t lines_read, const json_t *vocabulary);
