/* A run as it arrives: where it belongs, and its files. */
#pragma once

#include "core/model/revision.h"
#include "core/model/source.h"

typedef struct {
    char *branch, *build, *lane;
    int64_t date;
    bool dated; /* the date was given, not taken from the clock */
    char *mode, *device, *url;
    bool partial;
    bool has_folder; /* a folder is named after its lane */
    bool of_device;  /* it is one of several devices in a file */
    GPtrArray *revisions;
    GPtrArray *sources;
    /* Set by the store: the run's id, 0 if it was refused, and how many files were no repeats. */
    int64_t run;
    size_t new_files;
    LbStrings *notes, *warnings; /* what was replaced, made up for, or kept against --replace */
} LbArrival;

LbArrival *lb_arrival_new(const char *branch, const char *build, const char *lane);
void lb_arrival_free(LbArrival *arrival);
bool lb_arrival_has_results(const LbArrival *arrival);
