/* One file of a suite, as a test. */
#pragma once

#include "ingest/tree/guards.h"

typedef struct {
    const char *root;
    const LbConfig *config;
    LbNotifier *notifier;
    LbGuardFinder *guards;
    json_t *tree;
} LbSuite;

/* Adds the file to the suite's tree if lit would run it, or if it seems meant to be run.
 * `settings` are its folder's; see suite_config.h. */
void lb_scan_test_file(const LbSuite *suite, const char *path, const json_t *settings);
