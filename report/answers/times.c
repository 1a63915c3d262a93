#include "report/answers/times.h"

#include <math.h>

enum { MOST_SLOWER = 20 };

LbPhrase lb_seconds_text(double seconds)
{
    LbPhrase phrase = lb_decimal(seconds, seconds < 1 ? 2 : 1);
    if (seconds >= 100)
        phrase = lb_number(llround(seconds));
    g_strlcat(phrase.text, " s", sizeof phrase.text);
    return phrase;
}

char *lb_slower_lane_text(const LbSlowerLane *lane)
{
    return g_strdup_printf(
        "the whole lane is slower; a typical test took %s times as long (%s, %s → %s in all)",
        lb_decimal(lane->factor, 1).text, lb_count(lane->tests, "test").text,
        lb_seconds_text(lane->from).text, lb_seconds_text(lane->to).text);
}

void lb_slower_json(json_t *json, const LbSlower *slower)
{
    json_t *tests = lb_json_list(json, "slower"), *lanes = lb_json_list(json, "slower_lanes");
    LB_EACH (const LbSlowerTest, test, slower->tests)
        json_array_append_new(tests, json_pack("{s:s, s:s, s:f, s:f}", "test", test->test, "lane",
                                               test->lane, "from", test->from, "to", test->to));
    LB_EACH (const LbSlowerLane, lane, slower->lanes)
        json_array_append_new(lanes, json_pack("{s:s, s:I, s:f, s:f, s:f}", "lane", lane->lane,
                                               "tests", (json_int_t)lane->tests, "factor",
                                               round(lane->factor * 100) / 100, "from", lane->from,
                                               "to", lane->to));
    json_object_set_new(json, "untimed_lanes", lb_strings_json(slower->untimed));
}

void lb_slower_layout(LbDocument *document, const LbSlower *slower)
{
    if (slower->tests->len || slower->lanes->len)
        lb_heading(document, LB_CAUTION, "Slower");
    LB_EACH (const LbSlowerLane, lane, slower->lanes) {
        g_autofree char *text = lb_slower_lane_text(lane);
        lb_item(document, 0, LB_CAUTION, lane->lane, "%s", text);
    }
    g_autoptr(LbStrings) lines = lb_strings_new();
    LB_EACH (const LbSlowerTest, test, slower->tests)
        lb_strings_printf(lines, "%s: %s → %s on %s", test->test, lb_seconds_text(test->from).text,
                          lb_seconds_text(test->to).text, test->lane);
    lb_lines(document, 0, LB_PLAIN, lines, MOST_SLOWER);
    g_autofree char *untimed = lb_strings_join(slower->untimed, ", ", 0);
    if (document->all && *untimed)
        lb_paragraph(document, LB_FAINT,
                     "Times were not compared on %s: that takes %d earlier runs with times.",
                     untimed, LB_FEWEST_TIMES);
}

json_t *lb_slowest_json(const GPtrArray *slowest)
{
    json_t *list = json_array();
    LB_EACH (const LbTimedTest, timed, slowest)
        json_array_append_new(list,
                              json_pack("{s:s, s:s, s:f}", "test", timed->test, "status",
                                        lb_status_name(timed->status), "seconds", timed->seconds));
    return list;
}
