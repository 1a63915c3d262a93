/* Deciding each file's build and lane from where it lies. */
#pragma once

#include "ingest/walk.h"

typedef enum { LB_LANE_BY_DIR, LB_LANE_BY_FILE, LB_LANE_BY_CONTENT } LbLaneBy;

typedef struct {
    LbFound *found;
    char *night; /* the name of a folder above it that is a date, or NULL */
    char *lane;  /* NULL if nothing says which */
    char *name;  /* within the lane */
} LbPlacement;

/* One placement for each of the root's files and folders. `lane` may be NULL. */
GPtrArray *lb_place(const LbRoot *root, const char *lane, LbLaneBy by, LbNotifier *notifier);
