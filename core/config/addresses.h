/* The web addresses that [links] gives. */
#pragma once

#include "core/config/config.h"

/* `url` if it is http or https, else NULL. */
const char *lb_web_url(const char *url);
/* The config's [links] pattern under `key`, for that repository or suite, with each {name} of the
 * NULL-terminated name and value pairs filled in. NULL if there is none. */
char *lb_configured_url(const LbConfig *config, const char *key, const char *owner,
                        const char *const *pairs);
char *lb_commit_url(const LbConfig *config, const char *repository, const char *commit);
/* NULL too if either commit is. */
char *lb_compare_url(const LbConfig *config, const char *repository, const char *from,
                     const char *to);
