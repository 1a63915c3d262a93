#include "ingest/results/json_formats.h"

#include "ingest/results/ctrf.h"
#include "ingest/results/gtest.h"
#include "ingest/results/json_split.h"
#include "ingest/results/lit_json.h"
#include "ingest/results/opencl_cts.h"

static bool (*const whole_document_readers[])(LbReading *, json_t *, GError **) = {
    lb_read_gtest_json,
    lb_read_ctrf,
    lb_read_opencl_cts,
};

typedef struct {
    LbReading *reading;
    json_t *carried;
    bool has_elements;
} Visit;

static bool visit_test(json_t *test, void *data, GError **error)
{
    Visit *visit = data;
    visit->has_elements = true;
    return lb_read_lit_test(visit->reading, test, visit->carried, error);
}

bool lb_read_json(LbReading *reading, LbStream *text, GError **error)
{
    json_auto_t *carried = json_object();
    Visit visit = {reading, carried, false};
    json_auto_t *document = lb_json_split(text, visit_test, &visit, error);
    if (!document)
        return false;
    if (!visit.has_elements && json_is_array(json_object_get(document, "tests")))
        reading->source->format = LB_FORMAT_LIT_JSON;
    if (reading->source->format)
        lb_finish_lit_tests(reading, carried, document);
    for (size_t i = 0; i < G_N_ELEMENTS(whole_document_readers) && !reading->source->format; i++)
        if (!whole_document_readers[i](reading, document, error))
            return false;
    return true;
}
