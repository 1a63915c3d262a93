#include "report/answers/citation.h"

json_t *lb_citation_json(const LbCitation *citation)
{
    return json_pack("{s:s, s:s, s:s?, s:o?, s:s?, s:s?, s:o?}", "directive", citation->directive,
                     "expression", citation->expression, "file", citation->file, "line",
                     citation->file ? json_integer(citation->line) : NULL, "reason",
                     citation->reason, "tracker", citation->tracker, "age_days",
                     citation->age_days >= 0 ? json_integer(citation->age_days) : NULL);
}
