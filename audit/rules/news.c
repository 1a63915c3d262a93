#include "audit/rules/news.h"

/* Both are sorted. */
static bool has_more(const LbStrings *now, const LbStrings *before)
{
    size_t next = 0;
    LB_EACH (const char, name, now) {
        while (next < before->len && strcmp(before->pdata[next], name) < 0)
            next++;
        if (!lb_same(lb_array_at(before, next), name))
            return true;
    }
    return false;
}

static bool is_other_drift(const LbFinding *now, const LbFinding *before)
{
    return lb_same(now->rule, "feature-drift") &&
           !lb_same(lb_array_at(now->evidence, 0), lb_array_at(before->evidence, 0));
}

static bool is_new(const LbFinding *now, const LbFinding *before)
{
    return !before || has_more(now->unwaived_tests, before->unwaived_tests) ||
           has_more(now->lanes, before->lanes) || is_other_drift(now, before) ||
           (before->waived && !now->waived);
}

static bool has_stand_in(const LbWindow *window)
{
    LB_EACH (const LbColumn, column, window->columns)
        if (lb_column_has_stand_in(column))
            return true;
    return false;
}

/* Sets `*is_cut` if a run of that build was not sound, and so may have hidden what stood. */
static LbAuditAnswer *audit_before(const LbSurvey *survey, LbWindowKind kind, bool *is_cut)
{
    g_autoptr(LbHistory) history = lb_history_before(survey->history);
    if (!history)
        return NULL;
    g_autoptr(LbSurvey) earlier = lb_survey_new(history, survey->ledgers, kind);
    *is_cut = has_stand_in(earlier->window);
    g_autoptr(LbWaivers) waivers = lb_waivers_new(history);
    return lb_audit(earlier, waivers);
}

static void mark_old(LbAuditAnswer *answer, const LbAuditAnswer *before)
{
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    LB_EACH (LbFinding, finding, before ? before->findings : NULL)
        g_hash_table_insert(by_id, finding->id, finding);
    LB_EACH (LbFinding, finding, answer->findings)
        finding->is_new &= is_new(finding, g_hash_table_lookup(by_id, finding->id));
}

LbAuditAnswer *lb_audit_with_news(LbSurvey *survey, LbWaivers *waivers)
{
    bool is_cut = false;
    g_autoptr(LbAuditAnswer) before = audit_before(survey, LB_WINDOW_CURRENT, &is_cut);
    g_autoptr(LbAuditAnswer) when_sound =
        is_cut ? audit_before(survey, LB_WINDOW_SOUND, &is_cut) : NULL;
    LbAuditAnswer *answer = lb_audit(survey, waivers);
    LB_EACH (LbFinding, finding, answer->findings)
        finding->is_new = true;
    mark_old(answer, before);
    mark_old(answer, when_sound);
    answer->compared = true;
    return answer;
}

static bool is_news(const void *finding, G_GNUC_UNUSED const void *data)
{
    return ((const LbFinding *)finding)->is_new;
}

void lb_audit_drop_old(LbAuditAnswer *answer)
{
    lb_array_keep(answer->findings, is_news, NULL);
}
