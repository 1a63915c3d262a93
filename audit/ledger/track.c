#include "audit/ledger/track.h"

#include "core/base/date.h"
#include "core/model/test_name.h"
#include "store/memory.h"

enum { RECENT_RUNS = 20 };

bool lb_run_shows_skip(const LbRun *run, LbCell cell)
{
    if (cell == LB_NO_RESULT || cell == LB_EXCLUDED)
        return lb_run_is_complete(run) && (cell || !run->unnamed_tests);
    return cell == LB_UNSUPPORTED ||
           (run->mode == LB_MODE_BUILD_ONLY && lb_status_ran(lb_cell_status(cell)));
}

static void record_proof(LbTrail *trail, const LbMoment *now, LbCell cell, bool recent)
{
    LbStatus status = lb_cell_status(cell), before = lb_cell_status(trail->cell);
    bool failed = lb_status_failed(status), had_failed = lb_status_failed(before);
    if (cell & LB_CELL_HOLLOW && had_failed) {
        trail->lost = trail->lost ? trail->lost : now;
        return;
    }
    if (!(cell & LB_CELL_HOLLOW))
        trail->hollowed = NULL;
    else if (before && !(trail->cell & LB_CELL_HOLLOW))
        trail->hollowed = now;
    if (failed && !had_failed)
        trail->first_bad = now;
    if (!failed)
        trail->good = now;
    if (recent) {
        trail->flips += failed ? lb_status_passed(before) : had_failed && lb_status_passed(status);
        trail->retries += status == LB_FLAKYPASS;
    }
    trail->proved = now;
    trail->cell = cell;
    trail->lost = NULL;
}

static void step(const LbHistory *history, LbTrail *trails, const LbMoment *now,
                 const LbCell *cells, bool recent)
{
    const LbRun *run = now->entry->run;
    bool executes = run->mode != LB_MODE_BUILD_ONLY;
    for (uint32_t test = 1; test < history->test_count; test++) {
        LbTrail *trail = &trails[test];
        LbCell cell = cells[test];
        /* Nearly all of a year's results are one pass after another. */
        if (cell == LB_PASS && trail->cell == LB_PASS && executes) {
            trail->executed = trail->proved = trail->good = now;
            trail->lost = NULL;
            continue;
        }
        bool executed = executes && lb_status_ran(lb_cell_status(cell));
        if (executed)
            trail->executed = now;
        if (executed || lb_status_failed(lb_cell_status(cell))) {
            record_proof(trail, now, cell, recent);
        } else if (!trail->proved || trail->lost) {
            continue;
        } else if ((lb_status_ran(lb_cell_status(cell)) && !trail->executed) ||
                   (!cell && now->entry->sound &&
                    lb_name_is_placeholder(lb_history_name(history, test)))) {
            /* It compiles again on a lane that only compiles, or a suite's own error is gone. */
            *trail = (LbTrail){0};
        } else if (now->entry->sound && lb_run_shows_skip(run, cell)) {
            trail->lost = now;
        }
    }
}

static void follow_moves(const LbHistory *history, LbTrack *track, const LbCell *before,
                         const LbCell *after, size_t position)
{
    size_t first = track->moves->len;
    lb_find_moves(history, before, after, track->moves);
    for (size_t i = first; i < track->moves->len; i++) {
        LbMove *move = &g_array_index(track->moves, LbMove, i);
        move->position = position;
        if (!track->trails[move->to].proved || track->trails[move->to].lost)
            track->trails[move->to] = track->trails[move->from];
        track->trails[move->from] = (LbTrail){0};
    }
}

/* Replays what pruning kept from `*next` up to a date. Returns the first unused moment. */
static LbMoment *recall(const LbHistory *history, const LbLane *lane, LbMoment *moment,
                        size_t *next, int64_t until)
{
    const LbMoment *first = moment;
    for (; *next < history->memories->len &&
           g_array_index(history->memories, LbMemory, *next).date <= until;
         ++*next) {
        const LbMemory *memory = &g_array_index(history->memories, LbMemory, *next);
        if (!lb_same(lb_config_lane_name(history->config, memory->lane), lane->name))
            continue;
        if (moment == first || moment[-1].build != memory->build)
            *moment++ = (LbMoment){memory->build, memory->date, NULL};
        LbTrail *trail = &lane->track->trails[lb_store_test_id(history->store, memory->test)];
        trail->executed =
            lb_status_ran(lb_cell_status(memory->cell)) ? moment - 1 : trail->executed;
        record_proof(trail, moment - 1, memory->cell, false);
    }
    return moment;
}

const LbTrack *lb_lane_track(const LbHistory *history, LbLane *lane)
{
    if (lane->track)
        return lane->track;
    LbTrack *track = lane->track = g_new0(LbTrack, 1);
    track->trails = g_new0(LbTrail, history->test_count);
    track->moments = g_new(LbMoment, lane->entries->len + history->memories->len + 1);
    track->moves = g_array_new(false, false, sizeof(LbMove));
    LbMoment *now = track->moments;
    size_t recalled = 0;
    g_autofree LbCell *baseline = NULL;
    LB_EACH (const LbEntry, entry, lane->entries) {
        now = recall(history, lane, now, &recalled, entry->run->build->date);
        *now = (LbMoment){entry->run->build->name, entry->run->build->date, entry};
        g_autofree LbCell *cells = lb_history_cells(history, entry->run);
        bool lists_everything = entry->sound && !entry->run->unnamed_tests;
        if (lists_everything && baseline)
            follow_moves(history, track, baseline, cells, entry->position);
        step(history, track->trails, now++, cells,
             entry->position + RECENT_RUNS >= lane->entries->len);
        if (lists_everything) {
            g_free(baseline);
            baseline = g_steal_pointer(&cells);
        }
    }
    recall(history, lane, now, &recalled, history->build->date);
    return track;
}

void lb_track_free(LbTrack *track)
{
    if (!track)
        return;
    g_free(track->trails);
    g_free(track->moments);
    g_array_unref(track->moves);
    g_free(track);
}

json_t *lb_moment_json(const LbMoment *moment)
{
    return moment ? json_pack("{s:s, s:s}", "build", moment->build, "date",
                              lb_date_day(moment->date).text)
                  : json_null();
}

json_t *lb_former_names(const LbHistory *history, uint32_t test)
{
    json_t *names = json_array();
    LB_EACH (LbLane, lane, history->lanes) {
        const GArray *moves = lb_lane_track(history, lane)->moves;
        uint32_t current = test;
        for (size_t i = moves->len; i-- > 0;) {
            if (g_array_index(moves, LbMove, i).to != current)
                continue;
            current = g_array_index(moves, LbMove, i).from;
            lb_json_add_once(names, lb_history_name(history, current));
        }
    }
    return names;
}
