#include "core/base/date.h"
#include "ingest/io/numbers.h"

static void test_every_spelling_of_a_day_is_that_day(void)
{
    static const char *const spellings[] = {"2026-12-25",
                                            "2026/12/25",
                                            "20261225",
                                            "2026.12.25",
                                            " 2026-12-25 ",
                                            "25/12/2026",
                                            "12/25/2026",
                                            "25.12.2026",
                                            "25 Dec 2026",
                                            "December 25, 2026",
                                            "2026-12-25T00:00:00Z",
                                            "2026-12-25 01:00:00 +0100",
                                            "2026-12-24T19:00-05:00",
                                            "Fri Dec 25 01:00:00 2026 +0100",
                                            "Fri, 25 Dec 2026 00:00:00 +0000",
                                            "Fri Dec 25 00:00:00 UTC 2026",
                                            "@1798156800",
                                            "1798156800 +0100",
                                            "20261225T000000Z",
                                            NULL};
    LB_EACH_STRING (text, spellings) {
        int64_t time = 0;
        g_test_message("%s", text);
        g_assert_true(lb_date_parse(text, &time, NULL));
        g_assert_cmpint(time, ==, 1798156800); /* date -ud 2026-12-25 +%s */
    }
}

static void test_a_doubtful_date_is_refused_by_name(void)
{
    static const char *const cases[][2] = {{"03/04/2026", "ambiguous"},
                                           {"2026-02-30", "calendar"},
                                           {"1798156800", "not a date"},
                                           {"", "not a date"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(lb_date_parse(cases[i][0], &(int64_t){0}, &error));
        g_assert_nonnull(strstr(error->message, cases[i][0]));
        g_assert_nonnull(strstr(error->message, cases[i][1]));
    }
}

static void test_durations_are_read_or_left_unknown(void)
{
    static const struct {
        const char *text;
        double seconds;
    } cases[] = {{"1.5", 1.5},        {"3,725.25", 3725.25}, {"0,160", 0.16},
                 {"41.5us", 41.5e-6}, {"0.03s", 0.03},       {"00:01:04.5", 64.5},
                 {"1,234", -1},       {"nan", -1},           {"soon", -1}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_cmpfloat_with_epsilon(lb_seconds_parse(cases[i].text), cases[i].seconds, 1e-9);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/date/spellings", test_every_spelling_of_a_day_is_that_day);
    g_test_add_func("/date/refusals", test_a_doubtful_date_is_refused_by_name);
    g_test_add_func("/seconds", test_durations_are_read_or_left_unknown);
    return g_test_run();
}
