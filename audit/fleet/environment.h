/* What differs between two runs besides their results. */
#pragma once

#include "store/read.h"

/* One repository's commits. Either is NULL if that run did not give it. */
typedef struct {
    char *repository, *from, *to;
} LbRange;

typedef struct {
    GPtrArray *ranges;
    char *old_device, *new_device; /* both NULL unless it is known to have changed */
    char *old_driver, *new_driver; /* likewise */
    LbStrings *gained, *lost;      /* features */
} LbEnvironmentChange;

LbEnvironmentChange *lb_environment_change(LbStore *store, const LbRun *from, const LbRun *to);
void lb_environment_change_free(LbEnvironmentChange *change);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbEnvironmentChange, lb_environment_change_free)

/* "llvm abc1234..def5678", or NULL if the two are one. */
char *lb_range_text(const LbRange *range);
/* The change of device, driver and features. Empty if there is none. */
char *lb_machine_change_text(const LbEnvironmentChange *change);
/* The ranges, then that. `change` may be NULL. */
char *lb_environment_text(const LbEnvironmentChange *change);
