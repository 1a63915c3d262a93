#include "audit/rules/corrections.h"

#include "core/model/edit.h"

#include <stdlib.h>

static const char *nearest_keyword(const char *word)
{
    static const char *const keywords[] = {"RUN:", "REQUIRES:", "UNSUPPORTED:", "XFAIL:", NULL};
    g_autofree char *upper = g_ascii_strup(word, (gssize)strcspn(word, " \t:;"));
    const char *nearest = *keywords;
    LB_EACH_STRING (keyword, keywords)
        if (lb_text_distance(upper, keyword) < lb_text_distance(upper, nearest))
            nearest = keyword;
    return nearest;
}

static void add_edits(GPtrArray *edits, const LbFinding *finding, LbEditKind kind, const char *to)
{
    const LbStrings *tests = finding->unwaived_tests;
    LB_EACH (const LbPlace, place, tests->len ? finding->places : NULL)
        if (bsearch(&place->test, tests->pdata, tests->len, sizeof(char *), lb_compare_strings))
            lb_edits_add(
                edits, (LbEdit){kind, (int)place->line, place->file, finding->subject, (char *)to});
}

GPtrArray *lb_corrections(const LbAuditAnswer *answer, const LbWindow *window,
                          const GPtrArray *devices)
{
    GPtrArray *edits = lb_edits_new();
    LbVocabulary *vocabulary = lb_vocabulary_new(window, devices);
    LB_EACH (const LbFinding, finding, answer->findings) {
        const char *name = NULL;
        if (lb_same(finding->rule, "unknown-feature") && finding->severity != LB_SEVERITY_NOTE)
            lb_vocabulary_judge(vocabulary, finding->subject, &name);
        if (name)
            add_edits(edits, finding, LB_EDIT_NAME, name);
        if (lb_same(finding->rule, "suspect-line") && lb_same(finding->variant, "ignored"))
            add_edits(edits, finding, LB_EDIT_KEYWORD, nearest_keyword(finding->subject));
    }
    lb_vocabulary_free(vocabulary);
    return edits;
}
