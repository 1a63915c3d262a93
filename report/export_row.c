#include "report/export_row.h"

#include "core/base/date.h"
#include "core/base/json.h"

static int append_bytes(const char *bytes, size_t size, void *rows)
{
    g_string_append_len(rows, bytes, (gssize)size);
    return 0;
}

void lb_export_row(const LbExport *export, const char *kind, json_t *fields)
{
    const LbBuild *build = export->build;
    json_auto_t *row = json_pack("{s:i, s:s, s:s, s:s, s:s, s:I, s:s}", "litboard", export->version,
                                 "kind", kind, "branch", build->branch, "build", build->name,
                                 "date", lb_date_day(build->date).text, "time",
                                 (json_int_t)build->date, "lane", export->lane);
    json_object_update_new(row, fields);
    json_dump_callback(row, append_bytes, export->rows, JSON_COMPACT);
    g_string_append_c(export->rows, '\n');
}

json_t *lb_with_detail(json_t *fields, json_t *detail)
{
    g_autofree char *text = lb_json_dump(detail);
    lb_json_set_text(fields, "detail", text);
    json_decref(detail);
    return fields;
}

json_t *lb_declared_json(LbStore *store, const LbRun *run)
{
    json_t *pairs = json_array();
    g_autoptr(GPtrArray) revisions = lb_store_revisions(store, run);
    LB_EACH (const LbRevision, revision, revisions)
        json_array_append_new(pairs, json_pack("[ss]", revision->repository, revision->commit));
    return json_pack("{s:b, s:b, s:s*, s:s*, s:s*, s:o}", "dated", run->build->dated, "partial",
                     run->partial, "mode", run->declared_mode, "device", run->selector, "url",
                     run->url, "revisions", pairs);
}
