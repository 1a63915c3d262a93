/* The runs that speak for the fleet now, one column for each lane. */
#pragma once

#include "audit/fleet/history.h"
#include "core/base/strings.h"
#include "store/reaches.h"

/* What a result has beside its cell. Ids are 0 for none, and a time is negative if unknown. */
typedef struct {
    uint32_t reason, log;
    int32_t ms;
} LbDetail;

typedef struct {
    LbLane *lane;
    const LbEntry *entry;
    const LbRun *run;
    LbCell *cells;      /* by test id */
    LbDetail *details;  /* likewise */
    LbReaches *reaches; /* or NULL */
    GPtrArray *devices;
    GHashTable *proofs; /* of features that no device list settles; a survey fills it */
    GHashTable *shown; /* likewise, by capability: what its skips' own words and their tests show */
} LbColumn;

/* A column of any run, without its details. */
LbColumn *lb_column_new(const LbHistory *history, LbLane *lane, const LbEntry *entry);
void lb_column_load_details(LbColumn *column, const LbHistory *history);
void lb_column_free(LbColumn *column);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbColumn, lb_column_free)

typedef struct {
    LbHistory *history;
    GPtrArray *columns;     /* by their lanes' names */
    GPtrArray *stand_ins;   /* the last sound run of each lane that is missing, broken or partial */
    GPtrArray *all_columns; /* the columns, then the stand-ins */
    GArray *tests;          /* ids with a result in any column, by name */
    struct LbClauseIndex *clauses;   /* lent by the survey that made the window; else NULL */
    struct LbSkipNeeds *skip_needs;  /* likewise */
    struct LbVocabulary *vocabulary; /* likewise */
} LbWindow;

typedef enum {
    LB_WINDOW_CURRENT,    /* each lane's newest run that is not overdue */
    LB_WINDOW_OWN,        /* only this build's runs */
    LB_WINDOW_SOUND,      /* as current, but one that is not sound gives way to the last that was */
    LB_WINDOW_LAST_SOUND, /* and so does an overdue lane's gap */
} LbWindowKind;

LbWindow *lb_window_new(LbHistory *history, LbWindowKind kind);
/* The same, but its columns have no details. */
LbWindow *lb_window_of_cells(LbHistory *history, LbWindowKind kind);
void lb_window_free(LbWindow *window);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbWindow, lb_window_free)

/* The names of the columns' lanes. */
LbStrings *lb_window_lanes(const LbWindow *window);
LbColumn *lb_window_column(const LbWindow *window, const char *lane);
bool lb_window_executed(const LbWindow *window, uint32_t test);
bool lb_window_lists(const LbWindow *window, uint32_t test);
/* Whether some log counts tests that it does not name, and this could be one of them. */
bool lb_window_may_hide(const LbWindow *window, uint32_t test);

static inline bool lb_column_executed(const LbColumn *column, uint32_t test)
{
    return column->entry->trust.executes && lb_cell_ran(column->cells[test]);
}

/* The lane's last sound run before this one, or NULL. */
static inline const LbEntry *lb_column_sound_before(const LbColumn *column)
{
    return lb_lane_sound_before(column->lane, column->entry->position);
}

static inline bool lb_column_has_stand_in(const LbColumn *column)
{
    return !column->entry->trust.sound && lb_column_sound_before(column);
}

static inline LbStatus lb_column_status(const LbColumn *column, uint32_t test)
{
    return lb_cell_status(column->cells[test]);
}

const char *lb_column_reason(const LbWindow *window, const LbColumn *column, uint32_t test);
/* The device that a failure's command selected; NULL if it named none, or the lane has only one. */
char *lb_column_failed_device(const LbWindow *window, const LbColumn *column, uint32_t test);
/* Its backends if they are known, else the lane's name. */
char *lb_column_backend(const LbWindow *window, const LbColumn *column);
