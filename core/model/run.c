#include "core/model/run.h"

LbRun *lb_run_copy(const LbRun *run)
{
    LbRun *copy = g_memdup2(run, sizeof *run);
    copy->build = NULL;
    copy->lane = g_strdup(run->lane);
    copy->declared_mode = g_strdup(run->declared_mode);
    copy->selector = g_strdup(run->selector);
    copy->url = g_strdup(run->url);
    copy->problem = g_strdup(run->problem);
    return copy;
}

void lb_run_free(LbRun *run)
{
    if (!run)
        return;
    g_free(run->lane);
    g_free(run->declared_mode);
    g_free(run->selector);
    g_free(run->url);
    g_free(run->problem);
    g_free(run);
}
