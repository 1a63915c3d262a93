/* A test's reach in one run: on which of the run's devices, by the tree, its RUN lines execute its
 * program. A PASS does not say that, so a disable can hide inside one. */
#pragma once

#include "core/base/strings.h"
#include "core/model/device.h"

/* The letters are stored. */
typedef enum {
    LB_REACH_RUNS = '+',       /* a line executes its program */
    LB_REACH_COMMANDS = '*',   /* lines run, and one of them may be its program */
    LB_REACH_NO_PROGRAM = '~', /* lines run, and none is its program */
    LB_REACH_OFF = '-',        /* it is unsupported there, or a condition turns those lines off */
    LB_REACH_UNKNOWN = '?',
} LbReachKind;

/* Interned text with a line for each device, so equal reaches are equal numbers. 0 if no tree
 * judged it. */
typedef GQuark LbReach;

/* `device` is NULL for a run that lists none. Finish with g_quark_from_string. */
void lb_reach_append(GString *text, LbReachKind kind, const LbDevice *device);

/* It is off on every device. */
bool lb_reach_is_nowhere(LbReach reach);
bool lb_reach_is_somewhere(LbReach reach);
/* Whether its program may be executed on some device. */
bool lb_reach_may_execute(LbReach reach);
/* Some device runs a line that is, or may be, its program. */
bool lb_reach_has_program(LbReach reach);

/* The devices of `before` on which it has stopped, or 0. A device that has left the run counts if
 * its description was complete, or if the test was failing. */
LbReach lb_reach_dropped(LbReach before, LbReach after, bool was_failing);
/* Those of `dropped` on which it does not run again, or 0. */
LbReach lb_reach_still_dropped(LbReach dropped, LbReach now);
/* `reach`, on only the devices of `other`; all of it if that is 0. */
LbReach lb_reach_among(LbReach reach, LbReach other);
LbReach lb_reach_union(LbReach one, LbReach other);
/* "opencl:gpu, cuda:gpu"; empty if the devices have no names. */
char *lb_reach_devices(LbReach reach);

/* Every test's reach in one run. */
typedef struct {
    LbReach kinds[G_MAXUINT8 + 1]; /* the first is 0 */
    GByteArray *places;            /* by test id, an index into `kinds` */
} LbReaches;

LbReaches *lb_reaches_new(void);
void lb_reaches_free(LbReaches *reaches);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbReaches, lb_reaches_free)
/* Past 255 different reaches, a test stays unjudged. */
void lb_reaches_set(LbReaches *reaches, uint32_t test, LbReach reach);

/* `reaches` may be NULL. */
static inline LbReach lb_reach_of(const LbReaches *reaches, uint32_t test)
{
    return reaches && test < reaches->places->len ? reaches->kinds[reaches->places->data[test]] : 0;
}
