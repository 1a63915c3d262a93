/* The config's waivers, judged against a build's date. */
#pragma once

#include "core/base/json.h"
#include "core/config/config.h"

typedef struct LbWaivers LbWaivers;

LbWaivers *lb_waivers_new(const LbConfig *config, int64_t date);
void lb_waivers_free(LbWaivers *waivers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbWaivers, lb_waivers_free)

/* The name of a waiver in force that covers the case, or NULL. `test` and `lane` may be NULL, and
 * then only a waiver that does not name them applies. */
const char *lb_waivers_cover(LbWaivers *waivers, const char *rule, const char *subject,
                             const char *test, const char *lane);

/* [{"name", "state": "used" | "unused" | "expired", "reason", "tracker", "expires"}] */
json_t *lb_waivers_json(const LbWaivers *waivers);
bool lb_waivers_exist(const LbWaivers *waivers);
