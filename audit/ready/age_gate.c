/* Whether the build is recent enough. Nothing else about a verdict depends on the clock. */
#include "audit/ready/gates.h"

#include "core/base/date.h"

void lb_add_age_gate(LbReadiness *readiness)
{
    const LbSection *section = lb_config_section(readiness->history->config, "gates", "");
    double limit = lb_setting_number(section, "max-age");
    if (limit < 0)
        return;
    int64_t age = MAX(readiness->now - readiness->history->build->date, 0);
    LbGate *gate = lb_gates_add(readiness->gates, "max-age", "Age of the build");
    gate->passed = lb_truth((double)age <= limit);
    gate->limit =
        (LbMeasure){LB_MEASURE_WORDS, limit, g_strdup(lb_setting_text(section, "max-age"))};
    gate->value = (LbMeasure){LB_MEASURE_WORDS, (double)age, g_strdup(lb_duration_text(age).text)};
    if (!lb_date_is_future(readiness->history->build->date, readiness->now))
        return;
    gate->passed = LB_UNKNOWN;
    g_free(gate->value.words);
    gate->value = (LbMeasure){0};
    lb_strings_printf(gate->details, "the build is dated %s, which is in the future",
                      lb_date_day(readiness->history->build->date).text);
    gate->advice = "correct its date with 'litboard ingest --replace --date'";
}
