/* Builds are stored by id, since a late arrival can change their positions. */
#include "store/checkpoint.h"

#include "core/base/json.h"
#include "store/columns.h"
#include "store/joins.h"
#include "store/sql.h"

enum { VERSION = 1 };
enum {
    PROVED,
    EXECUTED,
    GOOD,
    FIRST_BAD,
    LOST,
    FLIPS,
    RETRIES,
    PROOF,
    INSTEAD,
    FLAGS,
    REACH,
    DROP_DEVICES,
    DROP_PROVED,
    DROP_SINCE,
    DROP_WAS,
    RECORD_WIDTH
};
enum { FROM, TO, WHEN, MOVE_WIDTH };
enum { WATCHED = 1, CLOSED = 2 };

LbCheckpoint *lb_checkpoint_new(void)
{
    LbCheckpoint *checkpoint = g_new(LbCheckpoint, 1);
    checkpoint->records = g_array_new(false, true, sizeof(LbRecord));
    checkpoint->moves = g_array_new(false, false, sizeof(LbMove));
    return checkpoint;
}

void lb_checkpoint_free(LbCheckpoint *checkpoint)
{
    if (!checkpoint)
        return;
    g_array_unref(checkpoint->records);
    g_array_unref(checkpoint->moves);
    g_free(checkpoint);
}

static uint32_t id_of(const GPtrArray *builds, LbWhen when)
{
    return when ? (uint32_t)lb_build_at(builds, when)->id : 0;
}

/* One more than its index in `texts`, or 0 for none. */
static uint32_t place_of(LbReach reach, GHashTable *places, json_t *texts)
{
    if (reach && !g_hash_table_contains(places, GUINT_TO_POINTER(reach))) {
        lb_json_add_text(texts, g_quark_to_string(reach));
        g_hash_table_insert(places, GUINT_TO_POINTER(reach),
                            GSIZE_TO_POINTER(json_array_size(texts)));
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(places, GUINT_TO_POINTER(reach)));
}

static GBytes *pack_records(const GPtrArray *builds, const GArray *records, json_t *reaches)
{
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) numbers = lb_numbers_new();
    size_t count = records->len;
    while (count && lb_record_is_blank(&g_array_index(records, LbRecord, count - 1)))
        count--;
    for (size_t test = 0; test < count; test++) {
        const LbRecord *record = &g_array_index(records, LbRecord, test);
        const uint32_t fields[RECORD_WIDTH] = {
            [PROVED] = id_of(builds, record->proved),
            [EXECUTED] = id_of(builds, record->executed),
            [GOOD] = id_of(builds, record->good),
            [FIRST_BAD] = id_of(builds, record->first_bad),
            [LOST] = id_of(builds, record->lost),
            [FLIPS] = record->flips,
            [RETRIES] = record->retries,
            [PROOF] = record->proof.bits,
            [INSTEAD] = record->instead.bits,
            [FLAGS] = (record->watched ? WATCHED : 0) | (record->closed ? CLOSED : 0),
            [REACH] = place_of(record->reach, places, reaches),
            [DROP_DEVICES] = place_of(record->drop.devices, places, reaches),
            [DROP_PROVED] = id_of(builds, record->drop.proved),
            [DROP_SINCE] = id_of(builds, record->drop.since),
            [DROP_WAS] = record->drop.was.bits,
        };
        g_array_append_vals(numbers, fields, RECORD_WIDTH);
    }
    return lb_columns_pack(numbers, RECORD_WIDTH);
}

static GBytes *pack_moves(const GPtrArray *builds, const GArray *moves)
{
    g_autoptr(GArray) numbers = lb_numbers_new();
    for (size_t i = 0; i < moves->len; i++) {
        LbMove move = g_array_index(moves, LbMove, i);
        const uint32_t fields[MOVE_WIDTH] = {move.from, move.to, id_of(builds, move.when)};
        g_array_append_vals(numbers, fields, MOVE_WIDTH);
    }
    return lb_columns_pack(numbers, MOVE_WIDTH);
}

static void write_checkpoint(LbStore *store, const GPtrArray *builds, const LbRun *run,
                             const LbCheckpoint *checkpoint)
{
    json_auto_t *reaches = json_array();
    g_autoptr(GBytes) records = pack_records(builds, checkpoint->records, reaches);
    g_autofree char *texts = lb_json_dump(reaches);
    g_autoptr(GBytes) moves = pack_moves(builds, checkpoint->moves);
    lb_execute(store, "REPLACE INTO checkpoint VALUES (?, ?, ?, ?, ?)",
               LB_VALUES(lb_int(run->id), lb_int(VERSION), lb_bytes(records), lb_bytes(moves),
                         lb_str(texts)));
}

void lb_store_remove_checkpoint(LbStore *store, const LbRun *run)
{
    lb_execute(store, "DELETE FROM checkpoint WHERE run = ?", LB_VALUES(lb_int(run->id)));
}

typedef struct {
    GHashTable *by_id;
    LbWhen own;
} Calendar;

/* A build that has since been removed as wrong, or dated later, counts as the checkpoint's own. */
static LbWhen when_of(Calendar calendar, uint32_t id)
{
    if (!id)
        return 0;
    LbWhen when = GPOINTER_TO_UINT(g_hash_table_lookup(calendar.by_id, GUINT_TO_POINTER(id)));
    return when ? when : calendar.own;
}

static LbReach reach_at(const json_t *reaches, uint32_t place)
{
    return g_quark_from_string(json_string_value(json_array_get(reaches, (size_t)place - 1)));
}

static LbRecord read_record(Calendar calendar, const json_t *reaches, const uint32_t *fields)
{
    return (LbRecord){.proved = when_of(calendar, fields[PROVED]),
                      .executed = when_of(calendar, fields[EXECUTED]),
                      .good = when_of(calendar, fields[GOOD]),
                      .first_bad = when_of(calendar, fields[FIRST_BAD]),
                      .lost = when_of(calendar, fields[LOST]),
                      .flips = fields[FLIPS],
                      .retries = fields[RETRIES],
                      .reach = reach_at(reaches, fields[REACH]),
                      .drop = {reach_at(reaches, fields[DROP_DEVICES]),
                               when_of(calendar, fields[DROP_PROVED]),
                               when_of(calendar, fields[DROP_SINCE]),
                               {(uint8_t)fields[DROP_WAS]}},
                      .proof = {(uint8_t)fields[PROOF]},
                      .instead = {(uint8_t)fields[INSTEAD]},
                      .watched = fields[FLAGS] & WATCHED,
                      .closed = fields[FLAGS] & CLOSED};
}

static GArray *read_numbers(LbStore *store, LbCursor *row, int column, size_t width)
{
    size_t size = 0;
    g_autofree uint8_t *bytes = lb_column_unpack(store, row, column, &size);
    return bytes ? lb_columns_decode(bytes, size, width) : NULL;
}

static bool decode(LbStore *store, LbCursor *row, Calendar calendar, LbCheckpoint *checkpoint)
{
    size_t test_count = lb_store_test_names(store)->len;
    g_autoptr(GArray) records = read_numbers(store, row, 1, RECORD_WIDTH);
    g_autoptr(GArray) moves = read_numbers(store, row, 2, MOVE_WIDTH);
    json_auto_t *reaches = lb_column_json(row, 3);
    if (sqlite3_column_int(row, 0) != VERSION || !records || !moves ||
        records->len / RECORD_WIDTH > test_count)
        return false;
    for (size_t test = 0; test < records->len / RECORD_WIDTH; test++) {
        LbRecord record =
            read_record(calendar, reaches, lb_numbers_row(records, RECORD_WIDTH, test));
        if ((record.lost && !record.proved) ||
            (record.drop.devices && !(record.drop.proved && record.drop.since)))
            return false;
        g_array_append_val(checkpoint->records, record);
    }
    for (size_t i = 0; i < moves->len / MOVE_WIDTH; i++) {
        const uint32_t *fields = lb_numbers_row(moves, MOVE_WIDTH, i);
        LbMove move = {fields[FROM], fields[TO], when_of(calendar, fields[WHEN])};
        if (move.from >= test_count || move.to >= test_count)
            return false;
        g_array_append_val(checkpoint->moves, move);
    }
    return true;
}

static LbCheckpoint *read_checkpoint(LbStore *store, const GPtrArray *builds, const LbRun *run)
{
    LbCheckpoint *checkpoint = lb_checkpoint_new();
    g_autoptr(GHashTable) by_id = g_hash_table_new(NULL, NULL);
    Calendar calendar = {by_id, lb_when(run->build)};
    for (LbWhen when = 1; when <= calendar.own; when++)
        g_hash_table_insert(by_id, GUINT_TO_POINTER(id_of(builds, when)), GUINT_TO_POINTER(when));
    g_autoptr(LbCursor) row =
        lb_query(store, "SELECT version, records, moves, reaches FROM checkpoint WHERE run = ?",
                 LB_VALUES(lb_int(run->id)));
    if (lb_next(store, row) && !decode(store, row, calendar, checkpoint))
        lb_store_remember_failure(store, "the database is damaged: a checkpoint does not decode");
    return checkpoint;
}

static LbRecord *record_in(const LbCheckpoint *checkpoint, uint32_t test)
{
    g_array_set_size(checkpoint->records, MAX(checkpoint->records->len, test + 1));
    return &g_array_index(checkpoint->records, LbRecord, test);
}

/* Of two names that have since become one row, the one that was proved later speaks for it. */
LbCheckpoint *lb_store_checkpoint(LbStore *store, const GPtrArray *builds, const LbRun *run)
{
    const LbJoins *joins = lb_joins_of(store);
    g_autoptr(LbCheckpoint) saved = read_checkpoint(store, builds, run);
    if (!joins)
        return g_steal_pointer(&saved);
    LbCheckpoint *joined = lb_checkpoint_new();
    for (uint32_t stored = 1; stored < saved->records->len; stored++) {
        const LbRecord *record = record_in(saved, stored);
        LbRecord *row = record_in(joined, lb_joins_row(joins, run, stored));
        if (lb_joins_row(joins, run, stored) &&
            (lb_record_is_blank(row) || record->proved > row->proved))
            *row = *record;
    }
    for (size_t i = 0; i < saved->moves->len; i++) {
        LbMove move = g_array_index(saved->moves, LbMove, i);
        move = (LbMove){lb_joins_row(joins, run, move.from), lb_joins_row(joins, run, move.to),
                        move.when};
        if (move.from && move.to && move.from != move.to)
            g_array_append_val(joined->moves, move);
    }
    return joined;
}

static int compare_moves(const void *a, const void *b)
{
    return LB_ORDER(((const LbMove *)a)->when, ((const LbMove *)b)->when);
}

/* It is stored under the names that the lane reported, so it stays right when the config joins them
 * otherwise. What the run's other parts have saved is kept. */
void lb_store_put_checkpoint(LbStore *store, const GPtrArray *builds, const LbRun *run,
                             const LbCheckpoint *checkpoint)
{
    const LbJoins *joins = lb_joins_of(store);
    if (!joins) {
        write_checkpoint(store, builds, run, checkpoint);
        return;
    }
    uint32_t count = joins->reported->len;
    g_autofree LbCell *cells = lb_store_reported_cells(store, run, count);
    g_autofree uint32_t *ids = lb_joins_stored_ids(joins, run, cells);
    g_autoptr(LbCheckpoint) saved = read_checkpoint(store, builds, run);
    for (uint32_t stored = 1; stored < count; stored++) {
        uint32_t row = lb_joins_row(joins, run, stored);
        if (row)
            *record_in(saved, stored) = ids[row] == stored && row < checkpoint->records->len
                                            ? g_array_index(checkpoint->records, LbRecord, row)
                                            : (LbRecord){0};
    }
    g_autoptr(GArray) earlier = g_array_copy(saved->moves);
    g_array_set_size(saved->moves, 0);
    for (size_t i = 0; i < earlier->len; i++)
        if (!lb_joins_row(joins, run, g_array_index(earlier, LbMove, i).to))
            g_array_append_val(saved->moves, g_array_index(earlier, LbMove, i));
    for (size_t i = 0; i < checkpoint->moves->len; i++) {
        LbMove move = g_array_index(checkpoint->moves, LbMove, i);
        g_array_append_vals(saved->moves, &(LbMove){ids[move.from], ids[move.to], move.when}, 1);
    }
    g_array_sort(saved->moves, compare_moves);
    write_checkpoint(store, builds, run, saved);
}
