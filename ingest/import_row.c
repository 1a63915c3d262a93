#include "ingest/import_row.h"

#include "core/base/json.h"
#include "core/base/text.h"

const char *lb_row_text(const json_t *row, const char *key)
{
    const char *text = lb_json_text(row, key);
    return text ? text : "";
}

char *lb_row_line(const json_t *row, const char *key)
{
    return *lb_row_text(row, key) ? lb_text_line(lb_row_text(row, key)) : NULL;
}

char *lb_row_place(const json_t *row)
{
    return g_strjoin("\n", lb_row_text(row, "branch"), lb_row_text(row, "build"),
                     lb_row_text(row, "lane"), NULL);
}

LbArrival *lb_row_arrival(const json_t *row)
{
    LbArrival *arrival = lb_arrival_new(lb_row_text(row, "branch"), lb_row_text(row, "build"),
                                        lb_row_text(row, "lane"));
    arrival->date = CLAMP(lb_json_int(row, "time"), 0, G_MAXUINT32);
    return arrival;
}

void lb_row_read_declared(LbArrival *arrival, const json_t *detail)
{
    arrival->dated |= lb_json_flag(detail, "dated");
    arrival->partial |= lb_json_flag(detail, "partial");
    arrival->mode = arrival->mode ? arrival->mode : lb_row_line(detail, "mode");
    arrival->device = arrival->device ? arrival->device : lb_row_line(detail, "device");
    arrival->url = arrival->url ? arrival->url : lb_row_line(detail, "url");
    LB_EACH_JSON (pair, json_object_get(detail, "revisions")) {
        const char *repository, *commit;
        if (json_unpack(pair, "[ss]", &repository, &commit) == 0)
            lb_revisions_add(arrival->revisions, repository, commit);
    }
}
