#include "ingest/results/console_format.h"

void lb_console_keep_counts(LbSource *source, const int64_t *counts)
{
    int64_t named[LB_STATUS_END] = {0}, unnamed = 0;
    for (size_t i = 0; i < source->claims->len; i++)
        named[lb_source_claim(source, i)->status]++;
    for (LbStatus status = LB_FAIL; status < LB_SKIPPED; status++)
        unnamed += MAX(counts[status] - named[status], 0);
    for (LbStatus status = LB_FAIL; unnamed && status < LB_SKIPPED; status++)
        if (counts[status] || named[status])
            lb_json_set_int(lb_json_child(source->facts, "counted"), lb_status_name(status),
                            MAX(counts[status], named[status]));
}

void lb_console_doubt_names(LbSource *source, int64_t tests, const char *problem)
{
    if (!lb_json_text(source->facts, "problem")) {
        lb_json_set_flag(source->facts, "quiet", true);
        lb_json_set_int(source->facts, "announced", tests);
    }
    lb_source_doubt(source, "%s", problem);
}
