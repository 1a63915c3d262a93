#include "api/questions.h"

#include "audit/rules/finding.h"
#include "audit/whatif/whatif.h"
#include "ingest/devices/device_file.h"
#include "ingest/tree/scan.h"
#include "report/answers/whatif.h"

static void free_new_lane(void *data)
{
    LbNewLane *lane = data;
    g_free(lane->name);
    g_ptr_array_unref(lane->devices);
    g_free(lane);
}

static bool read_scenario(LbBoard *board, const LbOptions *options, GPtrArray *added,
                          GPtrArray *edited, GError **error)
{
    if (!lb_options_has(options, "drop-lane") && !lb_options_has(options, "add-lane") &&
        !lb_options_has(options, "change") && !lb_options_has(options, "minimal"))
        return lb_fail(error,
                       "say what to suppose: --drop-lane, --add-lane, --change or --minimal");
    LB_EACH (const char, given, lb_options_all(options, "add-lane")) {
        g_auto(GStrv) parts = g_strsplit(given, "=", 2);
        if (g_strv_length(parts) != 2 || !*parts[0])
            return lb_fail(error, "--add-lane takes NAME=FILE, not '%s'", given);
        LB_EACH (const LbNewLane, lane, added)
            if (lb_same(lane->name, parts[0]))
                return lb_fail(error, "--add-lane names '%s' twice", parts[0]);
        GPtrArray *devices = lb_read_devices(parts[1], board->config, error);
        if (!devices)
            return false;
        g_ptr_array_add(
            added, g_memdup2(&(LbNewLane){lb_text_line(parts[0]), devices}, sizeof(LbNewLane)));
    }
    LB_EACH (const char, folder, lb_options_all(options, "change"))
        if (!lb_scan_trees(folder, board->config, !lb_options_has(options, "no-git"), edited,
                           &board->notifier, error))
            return false;
    return true;
}

/* An error is a test or feature lost to the whole fleet; a warning, a test lost to any one lane. */
static bool reaches(const LbWhatifAnswer *answer, int level)
{
    bool reached =
        level != LB_FAIL_NEVER && (answer->tests[LB_FALSE]->len || answer->features_lost->len);
    LB_EACH (const LbLaneChange, change, answer->changed)
        reached |=
            level == LB_SEVERITY_WARNING && (change->tests[LB_FALSE]->len || change->narrowed->len);
    return reached;
}

static void *ask(LbBoard *board, const LbOptions *options, LbOutcome *outcome, GError **error)
{
    int level = LB_FAIL_NEVER;
    g_autoptr(GPtrArray) added = g_ptr_array_new_with_free_func(free_new_lane);
    g_autoptr(GPtrArray) edited = lb_trees_new();
    if (!lb_read_fail_on(options, &level, error) ||
        !read_scenario(board, options, added, edited, error))
        return NULL;
    g_autoptr(LbHistory) history = lb_board_history(board, options, edited, error);
    if (!history)
        return NULL;
    g_autoptr(LbSurvey) survey = lb_survey_new(history, NULL, LB_WINDOW_SOUND);
    LbWhatifAnswer *answer = lb_whatif(survey,
                                       &(LbScenario){lb_options_all(options, "drop-lane"), added,
                                                     edited, lb_options_has(options, "minimal")},
                                       error);
    if (answer && reaches(answer, level))
        *outcome = LB_OUTCOME_BLOCKED;
    return answer;
}

const LbQuestion lb_whatif_question = {"whatif", ask, &lb_whatif_form, false};
