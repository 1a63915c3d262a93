#include "audit/features/citation.h"

#include "core/base/date.h"

LbCitation *lb_cite(const LbHistory *history, uint32_t test, const LbClause *clause)
{
    LbCitation *citation = g_new(LbCitation, 1);
    *citation = (LbCitation){.directive = g_strdup(clause->directive),
                             .expression = g_strdup(clause->text),
                             .age_days = -1};
    const LbDirective *source = clause->source;
    if (!source)
        return citation;
    citation->file =
        lb_facts_file(&history->facts[test], lb_history_name(history, test), source->file);
    citation->line = source->line;
    citation->reason = g_strdup(source->reason);
    citation->tracker = g_strdup(source->tracker);
    if (source->since)
        citation->age_days = MAX(history->build->date - source->since, 0) / LB_DAY;
    return citation;
}

void lb_citation_free(LbCitation *citation)
{
    g_free(citation->directive);
    g_free(citation->expression);
    g_free(citation->file);
    g_free(citation->reason);
    g_free(citation->tracker);
    g_free(citation);
}
