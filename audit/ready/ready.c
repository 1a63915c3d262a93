#include "audit/ready/ready.h"

#include "core/base/date.h"

json_t *lb_gate(LbReadiness *readiness, const char *name, const char *title, LbTruth passed)
{
    json_t *gate =
        json_pack("{s:s, s:s, s:n, s:o?, s:n, s:n, s:[], s:[], s:i, s:n}", "name", name, "title",
                  title, "lane", "passed", passed == LB_UNKNOWN ? NULL : json_boolean(passed),
                  "limit", "value", "tests", "details", "waived", 0, "advice");
    json_array_append_new(readiness->gates, gate);
    return gate;
}

json_t *lb_ready(LbWindow *window, LbLedgers *ledgers, const LbEvents *events, LbWaivers *waivers,
                 int64_t now)
{
    const LbBuild *build = window->history->build;
    const LbBuild *against = events->against;
    LbReadiness readiness = {window, against, waivers, json_array(), ledgers, events};
    lb_add_result_gates(&readiness);
    lb_add_evidence_gates(&readiness, now);
    LbTruth verdict = LB_TRUE;
    LB_EACH_JSON (gate, readiness.gates) {
        const json_t *passed = json_object_get(gate, "passed");
        verdict = MIN(verdict, json_is_null(passed) ? LB_UNKNOWN : lb_truth(json_is_true(passed)));
    }
    static const char *const verdicts[] = {"not-ready", "insufficient-evidence", "ready"};
    return json_pack("{s:s, s:s, s:s, s:s?, s:s, s:o, s:o}", "branch", build->branch, "build",
                     build->name, "date", lb_date_day(build->date).text, "against",
                     against ? against->name : NULL, "verdict", verdicts[verdict], "gates",
                     readiness.gates, "waivers", lb_waivers_json(waivers));
}
