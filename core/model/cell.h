/* One test's result in one run, in a byte: its status, and what a pass left out. It is a struct so
 * that it cannot be mistaken for a status. */
#pragma once

#include "core/model/status.h"

typedef struct {
    uint8_t bits;
} LbCell;

/* The status, and the hollow bit of a printed skip, are stored. The rest depends on the config and
 * the tree, and is added on loading. */
enum {
    LB_CELL_STATUS = 0x0f,
    LB_CELL_HOLLOW = 0x10,
    LB_CELL_IDLE = 0x20,
    LB_CELL_NO_PROGRAM = 0x40
};

#define LB_NO_CELL ((LbCell){0})

static inline LbCell lb_cell_of(LbStatus status, bool hollow)
{
    return (LbCell){(uint8_t)(status | (hollow ? LB_CELL_HOLLOW : 0))};
}

static inline LbStatus lb_cell_status(LbCell cell)
{
    return lb_status_of_number(cell.bits & LB_CELL_STATUS);
}

static inline const char *lb_cell_name(LbCell cell)
{
    return lb_status_name(lb_cell_status(cell));
}

static inline bool lb_cell_listed(LbCell cell)
{
    return cell.bits != 0;
}

/* The first id from `test` on that either array lists, or `count`. Most of the names in a long
 * history are in neither, and are passed over many at a time. */
static inline uint32_t lb_next_listed(const LbCell *one, const LbCell *other, uint32_t test,
                                      size_t count)
{
    enum { STRIDE = 64 };
    static const LbCell none[STRIDE];
    while (test < count && !one[test].bits && !other[test].bits) {
        bool is_gap = test % STRIDE == 0 && count - test >= STRIDE &&
                      !memcmp(one + test, none, STRIDE) && !memcmp(other + test, none, STRIDE);
        test += is_gap ? STRIDE : 1;
    }
    return test;
}

/* Walks those ids. */
#define LB_EACH_LISTED(test, one, other, count)                                                    \
    for (uint32_t test = 0; (test = lb_next_listed(one, other, test + 1, count)) < (count);)

static inline bool lb_cell_failed(LbCell cell)
{
    return lb_status_failed(lb_cell_status(cell));
}

static inline bool lb_cell_unsupported(LbCell cell)
{
    return lb_cell_status(cell) == LB_UNSUPPORTED;
}

/* Its commands ran, though they may only have compiled it or printed a skip. */
static inline bool lb_cell_ran(LbCell cell)
{
    return lb_status_ran(lb_cell_status(cell));
}

/* A pass that left out a part of the test, or all of it. */
static inline bool lb_cell_hollow(LbCell cell)
{
    return cell.bits & LB_CELL_HOLLOW;
}

/* A pass that tested nothing at all. */
static inline bool lb_cell_idle(LbCell cell)
{
    return cell.bits & LB_CELL_IDLE;
}

/* An idle pass that printed nothing: by the tree, no RUN line executes its program. */
static inline bool lb_cell_without_program(LbCell cell)
{
    return cell.bits & LB_CELL_NO_PROGRAM;
}

/* How a hollow pass is hollow, to follow "a pass that". */
static inline const char *lb_cell_hollow_words(LbCell cell)
{
    return lb_cell_without_program(cell) ? "does not execute its program" : "prints a skip";
}

static inline bool lb_cell_passed_cleanly(LbCell cell)
{
    return cell.bits == LB_PASS || cell.bits == LB_FLAKYPASS;
}
