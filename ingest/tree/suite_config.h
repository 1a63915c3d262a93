/* What lit.cfg.py and lit.local.cfg settle for a folder, as far as their plain idioms show. */
#pragma once

#include "core/base/json.h"
#include "core/config/config.h"

/* `settings` starts as a deep copy of the parent folder's, or empty, and holds:
 *   name, suffixes, excludes; maybe_excludes, those under a condition
 *   gates      directives that every test below gets
 *   features   {name: certain} that local configs add
 * `file` is the config's path from the suite's root. */
void lb_suite_config_read(json_t *settings, json_t *vocabulary, const char *source,
                          const char *file, bool is_local, const LbConfig *config);

/* Adds the feature names and prefixes in any Python source to a tree's vocabulary. */
void lb_vocabulary_read(json_t *vocabulary, const char *source);
