/* One file of a suite, as a test. */
#pragma once

#include "ingest/tree/guards.h"
#include "ingest/tree/keywords.h"
#include "ingest/tree/suite_config.h"

typedef struct {
    const char *root;
    const LbConfig *config;
    const LbKeywords *keywords;
    LbNotifier *notifier;
    LbGuardFinder *guards;
    LbTree *tree;
} LbSuite;

/* Adds the file to the suite's tree if lit would run it, or if it seems meant to be run.
 * `settings` are its folder's. */
void lb_scan_test_file(const LbSuite *suite, const char *path, const LbFolderSettings *settings);
