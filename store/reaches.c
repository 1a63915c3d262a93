#include "store/reaches.h"

#include "core/base/json.h"
#include "core/base/pack.h"
#include "store/joins.h"
#include "store/sql.h"

static LbReaches *by_rows(const LbJoins *joins, const LbRun *run, const LbReaches *reported)
{
    LbReaches *reaches = lb_reaches_new();
    for (uint32_t stored = 1; stored < reported->places->len; stored++)
        if (lb_reach_of(reported, stored) && lb_joins_row(joins, run, stored))
            lb_reaches_set(reaches, lb_joins_row(joins, run, stored),
                           lb_reach_of(reported, stored));
    return reaches;
}

LbReaches *lb_store_reaches(LbStore *store, const LbRun *run)
{
    g_autoptr(LbCursor) row = lb_query(store, "SELECT kinds, places FROM reach WHERE run = ?",
                                       LB_VALUES(lb_int(run->id)));
    if (!lb_next(store, row))
        return NULL;
    g_autoptr(LbReaches) reaches = lb_reaches_new();
    json_auto_t *kinds = lb_column_json(row, 0);
    for (size_t i = 0; i < MIN(json_array_size(kinds), G_MAXUINT8); i++)
        reaches->kinds[i + 1] = g_quark_from_string(json_string_value(json_array_get(kinds, i)));
    size_t size = 0;
    g_autofree guint8 *places = lb_column_unpack(store, row, 1, &size);
    if (places)
        g_byte_array_append(reaches->places, places, (guint)size);
    const LbJoins *joins = lb_joins_of(store);
    return joins ? by_rows(joins, run, reaches) : g_steal_pointer(&reaches);
}

int64_t lb_count_without_program(const LbReaches *reaches, const LbCell *cells)
{
    int64_t idle = 0;
    for (uint32_t test = 1; test < reaches->places->len; test++)
        idle +=
            lb_cell_passed_cleanly(cells[test]) && lb_reach_is_nowhere(lb_reach_of(reaches, test));
    return idle;
}

static void write_reaches(LbStore *store, int64_t run, const LbReaches *reaches,
                          const LbCell *cells)
{
    json_auto_t *kinds = json_array();
    for (size_t i = 1; i <= G_MAXUINT8 && reaches->kinds[i]; i++)
        lb_json_add_text(kinds, g_quark_to_string(reaches->kinds[i]));
    g_autofree char *text = lb_json_dump(kinds);
    g_autoptr(GBytes) places = lb_pack(reaches->places->data, reaches->places->len);
    lb_execute(store, "REPLACE INTO reach VALUES (?, ?, ?, ?)",
               LB_VALUES(lb_int(run), lb_int(lb_count_without_program(reaches, cells)),
                         lb_str(text), lb_bytes(places)));
}

void lb_store_put_reaches(LbStore *store, int64_t run, const LbReaches *reaches,
                          const LbCell *cells)
{
    const LbJoins *joins = lb_joins_of(store);
    if (!joins) {
        write_reaches(store, run, reaches, cells);
        return;
    }
    g_autofree LbCell *reported =
        lb_store_reported_cells(store, &(LbRun){.id = run}, joins->reported->len);
    g_autoptr(LbReaches) by_name = lb_reaches_new();
    for (uint32_t stored = 1; stored < joins->reported->len; stored++)
        if (lb_cell_ran(reported[stored]))
            lb_reaches_set(by_name, stored, lb_reach_of(reaches, joins->rows[stored]));
    write_reaches(store, run, by_name, reported);
}

GArray *lb_store_unjudged_runs(LbStore *store)
{
    return lb_query_ints(
        store,
        "SELECT id FROM run WHERE NOT pruned AND build IN (SELECT build FROM tree) "
        "AND id NOT IN (SELECT run FROM reach) ORDER BY build",
        NULL);
}

int64_t lb_store_build_of_run(LbStore *store, int64_t run)
{
    return lb_execute(store, "SELECT build FROM run WHERE id = ?", LB_VALUES(lb_int(run)));
}
