/* What a lit test tree says, read without running any of it.
 *
 * A tree is a JSON object, stored as it is:
 *   key, suite   what identifies it in a build, and its name if the config spells one out
 *   root         its folder as the user would write it, for messages
 *   configured   whether a lit config was found
 *   whole        false if only a subfolder was scanned
 *   vocabulary   defined: features that the configs add; prefixes: starts of computed ones;
 *                mentioned: other words in their strings; computed: whether any are computed
 *   renames      [[old path, new path]] from git; has_history if those are all that there were
 *   tests        {path: test}
 * and a test has, each only if it is not empty:
 *   directives   [{directive, expression, line, file, uncertain, reason, tracker, intended, since}]
 *                `file` if it is a lit.local.cfg's; `uncertain` if under a condition we cannot read
 *   error        why lit cannot parse it, with error_line; no_run if it has no RUN line
 *   features     {name: certain} that a lit.local.cfg adds for it
 *   optional     true if a config excludes it under some condition
 *   guards       [{feature, file, line}]
 *   includes     other tests that it includes
 *   runs_if      an expression without which no RUN line executes its program
 *   suspects     [{word, kind, line, text}]
 *   stray        true if lit would not find it, though it has RUN lines */
#pragma once

#include "core/base/json.h"
#include "core/config/config.h"

/* Appends a tree for each suite in or around `folder`. */
bool lb_scan_trees(const char *folder, const LbConfig *config, bool with_git, json_t *trees,
                   LbNotifier *notifier, GError **error);
