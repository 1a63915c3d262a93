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

static void free_build(void *data)
{
    LbBuild *build = data;
    g_free(build->branch);
    g_free(build->name);
    g_ptr_array_unref(build->runs);
    g_ptr_array_unref(build->pruned_runs);
    g_free(build);
}

LbBuild *lb_build_new(const char *branch, const char *name, int64_t date)
{
    LbBuild *build = g_new0(LbBuild, 1);
    build->branch = g_strdup(branch);
    build->name = g_strdup(name);
    build->date = date;
    build->runs = g_ptr_array_new_with_free_func((GDestroyNotify)lb_run_free);
    build->pruned_runs = g_ptr_array_new_with_free_func((GDestroyNotify)lb_run_free);
    return build;
}

GPtrArray *lb_builds_new(void)
{
    return g_ptr_array_new_with_free_func(free_build);
}

void lb_builds_append_empty(GPtrArray *builds, const char *name, int64_t date)
{
    const LbBuild *last = builds->pdata[builds->len - 1];
    LbBuild *build = lb_build_new(last->branch, name, date);
    build->position = builds->len;
    g_ptr_array_add(builds, build);
}
