#include "ingest/results/json_formats.h"

#include "ingest/devices/listings.h"
#include "ingest/results/ctrf.h"
#include "ingest/results/gtest_json.h"
#include "ingest/results/json_split.h"
#include "ingest/results/lit_json.h"
#include "ingest/results/opencl_cts.h"
#include "ingest/results/piglit.h"

static bool read_listing(LbReading *reading, json_t *document, G_GNUC_UNUSED GError **error)
{
    LbListings *listings = lb_listings_new(reading->config);
    lb_listings_read_json(listings, document);
    reading->source->format = lb_listings_finish(listings, reading->source->facts);
    return true;
}

static bool (*const whole_document_readers[])(LbReading *, json_t *, GError **) = {
    lb_read_gtest_json,      lb_read_ctrf,
    lb_read_piglit_fragment, /* its subtests look like a table of OpenCL-CTS */
    lb_read_opencl_cts,      read_listing,
};

typedef struct {
    LbReading *reading;
    LbLitJson *lit;
    LbPiglitRun *piglit;
    bool has_elements;
    bool is_piglit;
} Visit;

static bool visit_test(const char *name, json_t *test, void *data, GError **error)
{
    Visit *visit = data;
    visit->has_elements = true;
    if (!name)
        return lb_read_lit_test(visit->reading, visit->lit, test, error);
    visit->is_piglit |= lb_is_piglit_test(name, test);
    if (visit->is_piglit)
        lb_read_piglit_test(visit->reading, visit->piglit, name, test);
    return true;
}

/* clinfo writes a list of versions as an object with one key many times. */
static bool is_clinfo(const char *head)
{
    static GRegex *opening;
    return g_regex_match(
        lb_regex(&opening, "^\\s*\\{\\s*\"platforms\"\\s*:\\s*\\[\\s*\\{\\s*\"CL_"), head, 0, NULL);
}

bool lb_read_json(LbReading *reading, LbStream *text, GError **error)
{
    g_autofree char *head = lb_stream_copy_head(text);
    g_auto(LbLitJson) lit = {0};
    g_auto(LbPiglitRun) piglit = {0};
    Visit visit = {reading, &lit, &piglit, false, lb_piglit_opens(head)};
    json_auto_t *document = lb_json_split(text, is_clinfo(head), visit_test, &visit, error);
    if (!document && visit.is_piglit)
        reading->source->format = LB_FORMAT_PIGLIT;
    if (!document)
        return false;
    const json_t *tests = json_object_get(document, "tests");
    if (!visit.has_elements && json_is_array(tests))
        reading->source->format = LB_FORMAT_LIT_JSON;
    if (visit.is_piglit && json_is_object(tests))
        lb_finish_piglit_tests(reading, &piglit, document);
    else if (reading->source->format)
        lb_finish_lit_tests(reading, &lit, document);
    for (size_t i = 0; i < G_N_ELEMENTS(whole_document_readers) && !reading->source->format; i++)
        if (!whole_document_readers[i](reading, document, error))
            return false;
    return true;
}
