#include "audit/rules/news.h"

/* For names asked in order: `*next` is where the search of the sorted list has got to. */
static bool has_name(const LbStrings *sorted, size_t *next, const char *name)
{
    while (*next < sorted->len && strcmp(sorted->pdata[*next], name) < 0)
        ++*next;
    return lb_same(lb_array_at(sorted, *next), name);
}

/* All three are sorted. */
static bool has_more_than_both(const LbStrings *now, const LbStrings *one, const LbStrings *other)
{
    size_t in_one = 0, in_other = 0;
    LB_EACH (const char, name, now)
        if (!has_name(one, &in_one, name) && !has_name(other, &in_other, name))
            return true;
    return false;
}

static bool says_more(const LbFinding *now, const LbFinding *before)
{
    return (before->waived && !now->waived) ||
           (lb_same(now->rule, "feature-drift") &&
            !lb_same(lb_array_at(now->evidence, 0), lb_array_at(before->evidence, 0)));
}

/* Either of the earlier ones may be NULL. */
static bool is_new(const LbFinding *now, const LbFinding *shown, const LbFinding *hidden)
{
    shown = shown ? shown : hidden;
    hidden = hidden ? hidden : shown;
    return !shown ||
           has_more_than_both(now->unwaived_tests, shown->unwaived_tests, hidden->unwaived_tests) ||
           has_more_than_both(now->lanes, shown->lanes, hidden->lanes) ||
           (says_more(now, shown) && says_more(now, hidden));
}

/* Sets `*is_cut` if a lane of that build had no sound run, which may have hidden what stood. */
static LbAuditAnswer *audit_before(const LbSurvey *survey, LbWindowKind kind, bool *is_cut)
{
    g_autoptr(LbHistory) history = lb_history_before(survey->history);
    if (!history)
        return NULL;
    g_autoptr(LbSurvey) earlier = lb_survey_new(history, survey->ledgers, kind);
    *is_cut = earlier->window->stand_ins->len > 0;
    g_autoptr(LbWaivers) waivers = lb_waivers_new(history);
    return lb_audit(earlier, waivers);
}

static GHashTable *findings_by_id(const LbAuditAnswer *answer)
{
    GHashTable *by_id = g_hash_table_new(g_str_hash, g_str_equal);
    LB_EACH (LbFinding, finding, answer ? answer->findings : NULL)
        g_hash_table_insert(by_id, finding->id, finding);
    return by_id;
}

LbAuditAnswer *lb_audit_with_news(LbSurvey *survey, LbWaivers *waivers)
{
    bool is_cut = false;
    g_autoptr(LbAuditAnswer) before = audit_before(survey, LB_WINDOW_CURRENT, &is_cut);
    g_autoptr(LbAuditAnswer) when_sound =
        is_cut ? audit_before(survey, LB_WINDOW_LAST_SOUND, &is_cut) : NULL;
    g_autoptr(GHashTable) shown = findings_by_id(before);
    g_autoptr(GHashTable) hidden = findings_by_id(when_sound);
    LbAuditAnswer *answer = lb_audit(survey, waivers);
    LB_EACH (LbFinding, finding, answer->findings)
        finding->is_new = is_new(finding, g_hash_table_lookup(shown, finding->id),
                                 g_hash_table_lookup(hidden, finding->id));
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
