#include "audit/ledger/retention.h"

#include "core/base/json.h"
#include "core/model/test_name.h"

void lb_choose_for_pruning(const LbRetention *retention, const LbConfig *config,
                           const GPtrArray *builds, GPtrArray *runs, GPtrArray *logs, json_t *kept)
{
    g_auto(GStrv) spared = lb_setting_list(lb_config_section(config, "prune", ""), "keep");
    const LbBuild *latest = lb_array_at(builds, (size_t)builds->len - 1);
    LB_EACH (const LbBuild, build, builds) {
        int64_t age = latest->date - build->date,
                newer = (int64_t)(latest->position - build->position);
        /* With both an age and a count, a build stays if either keeps it. */
        bool expired = (retention->older_than >= 0 || retention->keep >= 0) &&
                       age > retention->older_than && newer >= retention->keep;
        bool logs_expired = retention->logs_older_than >= 0 && age > retention->logs_older_than;
        LB_EACH (LbRun, run, build->runs) {
            bool wrong = (retention->build || retention->lane) &&
                         (!retention->build || lb_same(retention->build, build->name)) &&
                         (!retention->lane || lb_same(retention->lane, run->lane));
            if (!wrong && !expired && !logs_expired)
                continue;
            if (lb_name_matches(build->name, spared))
                lb_json_add_once(kept, build->name);
            else
                g_ptr_array_add(wrong || expired ? runs : logs, run);
        }
    }
}
