/* One condition of a release, and how the build stands against it. */
#pragma once

#include "core/base/strings.h"
#include "core/expr/expr.h"

typedef enum {
    LB_MEASURE_NONE,
    LB_MEASURE_COUNT,
    LB_MEASURE_PERCENT,
    LB_MEASURE_WORDS
} LbMeasureKind;

typedef struct {
    LbMeasureKind kind;
    double number;
    char *words;
} LbMeasure;

static inline LbMeasure lb_measure_count(int64_t count)
{
    return (LbMeasure){LB_MEASURE_COUNT, (double)count, NULL};
}

typedef struct {
    char *text;
    size_t tests; /* how many it names */
} LbRemedy;

typedef struct {
    const char *name, *title; /* literals */
    char *lane;               /* NULL for the fleet */
    LbTruth passed;
    LbMeasure limit, value; /* a gate with no limit only informs */
    LbStrings *tests, *details;
    int64_t waived;          /* how many of the details, which come last */
    const char *advice;      /* a literal, or NULL */
    GPtrArray *remedies;     /* LbRemedy: sections of the config that would settle it */
    bool detail_says_it_all; /* its count tells a reader nothing */
} LbGate;

static inline int64_t lb_gate_problems(const LbGate *gate)
{
    return gate->details->len - gate->waived;
}

GPtrArray *lb_gates_new(void);
/* Appends one that passes, with no limit, value or tests yet. */
LbGate *lb_gates_add(GPtrArray *gates, const char *name, const char *title);
/* Adds a problem to its details, as waived if `waiver` names one. Returns whether it counts. */
bool lb_gate_note(LbGate *gate, const char *waiver, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Counts its unwaived details as problems. With any, its outcome is `otherwise`. */
void lb_gate_count_details(LbGate *gate, LbTruth otherwise, const char *advice);
