#include "api/questions.h"

#include "audit/rules/news.h"
#include "audit/rules/owned_findings.h"
#include "report/answers/audit.h"

static void *ask(LbBoard *board, const LbOptions *options, LbOutcome *outcome, GError **error)
{
    int level = LB_FAIL_NEVER;
    if (!lb_read_fail_on(options, &level, error))
        return NULL;
    g_autofree bool *owned = NULL;
    g_autoptr(LbHistory) history = lb_board_history(board, options, NULL, error);
    if (!history || !lb_read_owner(board, history, options, &owned, error))
        return NULL;
    g_autoptr(LbLedgers) ledgers = lb_ledgers_new(history);
    g_autoptr(LbSurvey) survey = lb_survey_new(history, ledgers, LB_WINDOW_CURRENT);
    g_autoptr(LbWaivers) waivers = lb_waivers_new(history);
    bool new_only = lb_options_has(options, "new-only");
    LbAuditAnswer *answer =
        new_only ? lb_audit_with_news(survey, waivers) : lb_audit(survey, waivers);
    if (new_only)
        lb_audit_drop_old(answer);
    size_t ownerless = owned ? lb_audit_keep_owned(answer, survey->window, owned) : 0;
    if (ownerless)
        lb_notify(&board->notifier, LB_NOTICE_NOTE,
                  "left out %s about a lane or feature, which no one owns",
                  lb_count((int64_t)ownerless, "finding").text);
    if (level != LB_FAIL_NEVER && lb_findings_reach(answer, (LbSeverity)level))
        *outcome = LB_OUTCOME_BLOCKED;
    return answer;
}

const LbQuestion lb_audit_question = {"audit", ask, &lb_audit_form, false};
