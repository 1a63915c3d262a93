#include "store/prune.h"

#include "store/results.h"
#include "store/rows.h"
#include "store/sql.h"

void lb_store_remove_run(LbStore *store, const LbRun *run)
{
    static const char *const deletions[] = {"DELETE FROM result WHERE run = ?",
                                            "DELETE FROM vector WHERE run = ?",
                                            "DELETE FROM device WHERE run = ?",
                                            "DELETE FROM source WHERE run = ?",
                                            "DELETE FROM revision WHERE run = ?",
                                            "DELETE FROM checkpoint WHERE run = ?",
                                            "DELETE FROM reach WHERE run = ?",
                                            "DELETE FROM run WHERE id = ?",
                                            NULL};
    lb_results_release(store, run->id);
    LB_EACH_STRING (sql, deletions)
        lb_execute(store, sql, LB_VALUES(lb_int(run->id)));
    LbValue build = lb_int(run->build->id);
    if (lb_execute(store, "SELECT count(*) FROM run WHERE build = ?", LB_VALUES(build)))
        return;
    /* Later builds with no tree of their own were read with this one. */
    lb_execute(store,
               "UPDATE tree SET build = next.id FROM ("
               "  SELECT n.id FROM build b JOIN build n"
               "  ON n.branch = b.branch AND (n.date, n.name) > (b.date, b.name)"
               "  WHERE b.id = ?1 ORDER BY n.date, n.name LIMIT 1) AS next "
               "WHERE build = ?1 AND NOT EXISTS (SELECT 1 FROM tree t WHERE t.build = next.id)",
               LB_VALUES(build));
    lb_execute(store, "DELETE FROM tree WHERE build = ?", LB_VALUES(build));
    lb_execute(store, "DELETE FROM build WHERE id = ?", LB_VALUES(build));
}

void lb_store_prune_run(LbStore *store, const LbRun *run, LbKeeping keeping)
{
    const LbValue *id = LB_VALUES(lb_int(run->id));
    lb_results_release(store, run->id);
    lb_execute(store, "UPDATE run SET pruned = ? WHERE id = ? AND NOT pruned",
               LB_VALUES(lb_int(LB_PRUNED), lb_int(run->id)));
    lb_execute(store, "DELETE FROM source WHERE run = ?", id);
    if (keeping == LB_KEEP_CAUSES)
        lb_execute(store, "DELETE FROM result WHERE run = ? AND status >= ?",
                   LB_VALUES(lb_int(run->id), lb_int(LB_UNSUPPORTED)));
    if (keeping != LB_KEEP_TOTALS) {
        lb_execute(store, "DELETE FROM result WHERE run = ? AND reason IS NULL", id);
        lb_execute(store, "UPDATE result SET ms = NULL, log = NULL, metrics = NULL WHERE run = ?",
                   id);
    } else {
        lb_execute(store, "DELETE FROM result WHERE run = ?", id);
        lb_execute(store, "DELETE FROM vector WHERE run = ?", id);
        lb_execute(store, "DELETE FROM reach WHERE run = ?", id);
    }
}

void lb_store_prune_build(LbStore *store, const LbBuild *build, bool keep_trees)
{
    const LbValue *id = LB_VALUES(lb_int(build->id));
    lb_execute(store, "UPDATE build SET pruned = 1 WHERE id = ? AND NOT pruned", id);
    if (!keep_trees)
        lb_execute(store, "DELETE FROM tree WHERE build = ?", id);
}

void lb_store_prune_again(LbStore *store, const LbRun *run)
{
    lb_store_prune_run(store, run, LB_KEEP_TOTALS);
    if (!lb_execute(store, "SELECT 1 FROM run WHERE build = ? AND NOT pruned",
                    LB_VALUES(lb_int(run->build->id))))
        lb_store_prune_build(store, run->build, true);
}

bool lb_store_has_logs(LbStore *store, const LbRun *run)
{
    lb_results_release(store, run->id);
    return lb_execute(store, "SELECT 1 FROM result WHERE run = ? AND log IS NOT NULL LIMIT 1",
                      LB_VALUES(lb_int(run->id)));
}

void lb_store_remove_logs(LbStore *store, const LbRun *run)
{
    g_autoptr(GPtrArray) sources = lb_store_sources(store, run->id);
    LB_EACH (const LbStoredSource, source, sources) {
        for (size_t i = 0; i < source->claims->len; i++)
            lb_row_at(source->claims, i)->log = 0;
        g_autoptr(GBytes) claims = lb_rows_pack(source->claims);
        lb_execute(store, "UPDATE source SET claims = ?, claims_version = ? WHERE id = ?",
                   LB_VALUES(lb_bytes(claims), lb_int(LB_ROWS_VERSION), lb_int(source->id)));
    }
    lb_results_release(store, run->id);
    lb_execute(store, "UPDATE result SET log = NULL WHERE run = ? AND log IS NOT NULL",
               LB_VALUES(lb_int(run->id)));
}

void lb_store_remove_branch(LbStore *store, const char *branch)
{
    lb_execute(store, "DELETE FROM tree WHERE build IN (SELECT id FROM build WHERE branch = ?)",
               LB_VALUES(lb_str(branch)));
    lb_execute(store, "DELETE FROM build WHERE branch = ?", LB_VALUES(lb_str(branch)));
}
