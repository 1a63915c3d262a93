/* Private to report/site: the answers that every page draws on. */
#pragma once

#include "audit/answers/nights.h"
#include "audit/ready/ready.h"
#include "audit/rules/audit.h"
#include "report/template_folder.h"

enum { LB_TREND_BUILDS = 90, LB_HISTORY_BUILDS = 30 };

typedef struct {
    const char *title; /* or NULL */
    bool single_file;
    const LbBuild *against;            /* or NULL */
    const LbTemplateFolder *templates; /* or NULL */
} LbSiteOptions;

typedef struct LbGrid LbGrid;
typedef struct LbLists LbLists;

typedef struct {
    const LbSiteOptions *options;
    LbHistory *history;
    LbLedgers *ledgers;
    LbWindow *window;
    GPtrArray *features;
    LbSurvey *survey;
    const LbAuditAnswer *audit;
    const LbDiff *diff;
    const LbReadyAnswer *ready;
    char *commit; /* the one that the build tested, or NULL if there are none or several */
    LbWaivers *waivers;
    const GPtrArray *nights; /* LbNight, up to this build */
    const LbGrid *grid;
    LbLists *lists; /* filled as the pages are made */
} LbSite;

/* Whether the latest build's matrix has a column for it. */
static inline bool lb_site_shows_lane(const LbSite *site, const LbLane *lane)
{
    return lane->overdue || lb_window_column(site->window, lane->name);
}

/* The position of the earliest build that has a matrix. */
static inline size_t lb_first_history_build(const LbHistory *history)
{
    size_t first = MAX(history->build->position + 1, LB_HISTORY_BUILDS) - LB_HISTORY_BUILDS;
    while (((LbBuild *)history->builds->pdata[first])->pruned)
        first++;
    return first;
}
