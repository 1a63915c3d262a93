/* CTest's Test.xml. Names match those of its JUnit output, so that the two merge. */
#include "ingest/results/ctest.h"

#include "ingest/io/bounds.h"
#include "ingest/results/namesakes.h"
#include "ingest/results/xml_dialect.h"

#define ZLIB_CONST
#include <zlib.h>

enum { NAME, FOLDER, SECONDS, COMPLETION, EXIT_CODE, OUTPUT, FIELDS, NONE = FIELDS };

typedef struct {
    char *status; /* set inside a <Test> that is a result */
    LbOutput fields[FIELDS];
    int measuring, writing;
    bool is_writing, encoded, compressed;
    LbNamesakes *namesakes;
} Ctest;

/* The two that CTest itself leaves out of "The following tests FAILED". */
bool lb_ctest_is_skip(const char *completion)
{
    return lb_text_after(completion, "SKIP_") || lb_same(completion, "Disabled");
}

static int measurement_field(const LbElement *element)
{
    if (lb_element_says(element, "name", "Execution Time"))
        return SECONDS;
    if (lb_element_says(element, "name", "Completion Status"))
        return COMPLETION;
    return lb_element_says(element, "name", "Exit Code") ? EXIT_CODE : NONE;
}

static void on_start(LbReading *reading, void *state, const LbElement *element)
{
    Ctest *ctest = state;
    const char *name = element->name;
    if (!ctest->namesakes)
        ctest->namesakes = lb_namesakes_new();
    if (lb_same(name, "Testing")) {
        reading->source->format = LB_FORMAT_CTEST;
    } else if (lb_same(name, "Test") && !ctest->status && reading->source->format) {
        ctest->status = lb_element_get(element, "Status");
    } else if (lb_same(name, "NamedMeasurement")) {
        ctest->measuring = measurement_field(element);
    } else if (lb_same(name, "Measurement")) {
        ctest->measuring = OUTPUT;
    } else if (lb_same(name, "Path")) {
        ctest->writing = FOLDER;
        ctest->is_writing = ctest->status != NULL;
    } else if (lb_same(name, "Name") || lb_same(name, "Value")) {
        ctest->writing = *name == 'N' ? NAME : ctest->measuring;
        ctest->is_writing = ctest->status && ctest->writing != NONE;
        if (ctest->writing == OUTPUT) {
            ctest->encoded = lb_element_says(element, "encoding", "base64");
            ctest->compressed = lb_element_has(element, "compression");
        }
    }
}

static void on_text(void *state, const char *text, size_t length)
{
    Ctest *ctest = state;
    if (ctest->is_writing)
        lb_output_append(&ctest->fields[ctest->writing], text, length);
}

static const char *field(const Ctest *ctest, int which)
{
    return ctest->fields[which].text ? g_strstrip(ctest->fields[which].text->str) : NULL;
}

static char *decoded_output(const Ctest *ctest)
{
    size_t size;
    g_autofree guchar *bytes = g_base64_decode(field(ctest, OUTPUT), &size);
    GString *text = g_string_new(NULL);
    z_stream zlib = {.next_in = bytes, .avail_in = (uInt)size};
    if (!ctest->compressed) {
        lb_text_append_visible(text, (const char *)bytes, size, "\\");
    } else if (inflateInit2(&zlib, MAX_WBITS + 32) == Z_OK) {
        g_autofree char *inflated = g_malloc(LB_LARGEST_SMALL_FILE);
        zlib.next_out = (Bytef *)inflated;
        zlib.avail_out = LB_LARGEST_SMALL_FILE;
        inflate(&zlib, Z_FINISH);
        lb_text_append_visible(text, inflated, zlib.total_out, "\\");
        inflateEnd(&zlib);
    }
    return g_string_free(text, false);
}

static LbStatus status_of(const Ctest *ctest)
{
    if (lb_same(ctest->status, "passed"))
        return LB_PASS;
    if (lb_same(ctest->status, "failed"))
        return lb_same(field(ctest, EXIT_CODE), "Timeout") ? LB_TIMEOUT : LB_FAIL;
    /* "Not Run" only repeats the status. What could not start says why, there or in its output. */
    bool says_nothing =
        lb_same(field(ctest, COMPLETION), "Not Run") && !lb_filled(field(ctest, OUTPUT));
    bool skipped = lb_same(ctest->status, "notrun") &&
                   (says_nothing || lb_ctest_is_skip(field(ctest, COMPLETION)));
    return skipped ? LB_UNSUPPORTED : LB_UNRESOLVED;
}

static void clear(Ctest *ctest)
{
    for (int i = 0; i < FIELDS; i++)
        lb_output_clear(&ctest->fields[i]);
    g_free(ctest->status);
    *ctest = (Ctest){.namesakes = ctest->namesakes};
}

static void on_end(LbReading *reading, void *state, const char *name)
{
    Ctest *ctest = state;
    ctest->is_writing = false;
    if (!ctest->status || !lb_same(name, "Test"))
        return;
    g_autofree char *decoded =
        ctest->encoded && field(ctest, OUTPUT) ? decoded_output(ctest) : NULL;
    lb_reading_add(reading,
                   &(LbCase){
                       .group = field(ctest, NAME),
                       .name = field(ctest, NAME),
                       .status = status_of(ctest),
                       .seconds = lb_seconds_parse(field(ctest, SECONDS)),
                       .reason = lb_same(ctest->status, "notrun") ? field(ctest, COMPLETION) : NULL,
                       .output = decoded ? decoded : field(ctest, OUTPUT),
                       .dropped = ctest->fields[OUTPUT].dropped,
                   });
    lb_namesakes_add(ctest->namesakes, (LbWhere){.file = field(ctest, FOLDER)});
    clear(ctest);
}

static bool finish(LbReading *reading, void *state, GError **error)
{
    Ctest *ctest = state;
    clear(ctest);
    if (error && ctest->namesakes)
        lb_namesakes_separate(ctest->namesakes, reading);
    g_clear_pointer(&ctest->namesakes, lb_namesakes_free);
    return true;
}

const LbXmlDialect lb_ctest_dialect = {"Site", sizeof(Ctest), on_start, on_text,
                                       on_end, finish,        NULL};
