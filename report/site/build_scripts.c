#include "report/site/build_scripts.h"

LbPacker *lb_build_scripts(const LbGrid *grid)
{
    LbPacker *packer = lb_packer_new("build");
    for (size_t build = 0; build + 1 < grid->builds; build++) {
        GString *json = g_string_new("[");
        LB_EACH (const LbGridLane, lane, grid->lanes) {
            /* No code of the history is a quote or a backslash. */
            g_string_append(json, json->len > 1 ? ",\"" : "\"");
            LB_EACH_TEST (test, grid->tests)
                g_string_append_c(json, lane->history[test * grid->builds + build]);
            g_string_append_c(json, '"');
        }
        lb_packer_add(packer, g_string_append_c(json, ']'));
    }
    return packer;
}
