#include "ingest/results/xml.h"

#include "ingest/io/bounds.h"
#include "ingest/results/xml_dialect.h"
#include "ingest/results/xml_references.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>

extern const LbXmlDialect lb_junit_dialect, lb_ctest_dialect, lb_catch2_dialect;

static const LbXmlDialect *const dialects[] = {&lb_junit_dialect, &lb_ctest_dialect,
                                               &lb_catch2_dialect};

typedef struct {
    LbReading *reading;
    LbStream *text;
    xmlParserCtxt *context;
    const LbXmlDialect *dialect;
    void *state;
    const char *open[LB_DEEPEST_XML];
    int depth, skipped_lines;
    size_t unreported; /* bytes fed since the parser last delivered anything */
    bool foreign, drained, cut;
    GError *error;
} Parser;

static void refuse(Parser *parser, const char *problem)
{
    if (!parser->error)
        lb_fail(&parser->error, "line %d: %s",
                xmlSAX2GetLineNumber(parser->context) + parser->skipped_lines, problem);
}

/* libxml2 takes a short read for the end of the file, so the buffer is always filled. */
static int feed(void *data, char *buffer, int wanted)
{
    Parser *parser = data;
    size_t size;
    const char *bytes = lb_stream_peek(parser->text, (size_t)wanted, &size);
    size = MIN(size, (size_t)wanted);
    parser->unreported += size;
    if (parser->unreported > LB_LARGEST_VALUE) {
        g_autofree char *problem = g_strdup_printf("one value is larger than the limit of %zu MiB",
                                                   LB_LARGEST_VALUE / LB_MIB);
        refuse(parser, problem);
    }
    if (parser->error)
        return 0;
    memcpy(buffer, bytes, size);
    lb_stream_skip(parser->text, size);
    parser->drained = !size;
    return (int)size;
}

static void choose_dialect(Parser *parser, const char *root)
{
    for (size_t i = 0; i < G_N_ELEMENTS(dialects); i++) {
        if (g_pattern_match_simple(dialects[i]->root, root)) {
            parser->dialect = dialects[i];
            parser->state = g_malloc0(dialects[i]->state_size);
            return;
        }
    }
    parser->foreign = true;
}

static void on_start(void *data, const xmlChar *name, G_GNUC_UNUSED const xmlChar *prefix,
                     G_GNUC_UNUSED const xmlChar *uri, G_GNUC_UNUSED int namespace_count,
                     G_GNUC_UNUSED const xmlChar **namespaces, int attribute_count,
                     G_GNUC_UNUSED int defaulted, const xmlChar **attributes)
{
    Parser *parser = data;
    parser->unreported = 0;
    if (!parser->dialect)
        choose_dialect(parser, (const char *)name);
    if (parser->depth == LB_DEEPEST_XML)
        refuse(parser, "elements nest deeper than the limit of " G_STRINGIFY(LB_DEEPEST_XML));
    if (parser->foreign || parser->error) {
        xmlStopParser(parser->context);
        return;
    }
    parser->open[parser->depth++] = (const char *)name;
    parser->dialect->start(parser->reading, parser->state,
                           &(LbElement){(const char *)name, attribute_count, attributes});
}

static void on_end(void *data, const xmlChar *name, G_GNUC_UNUSED const xmlChar *prefix,
                   G_GNUC_UNUSED const xmlChar *uri)
{
    Parser *parser = data;
    if (parser->error || !parser->depth)
        return;
    parser->depth--;
    parser->dialect->end(parser->reading, parser->state, (const char *)name);
}

static void on_text(void *data, const xmlChar *text, int length)
{
    Parser *parser = data;
    parser->unreported = 0;
    if (parser->depth && !parser->error)
        parser->dialect->text(parser->state, (const char *)text, (size_t)length);
}

static void on_doctype(void *data, G_GNUC_UNUSED const xmlChar *name,
                       G_GNUC_UNUSED const xmlChar *external, G_GNUC_UNUSED const xmlChar *system)
{
    Parser *parser = data;
    refuse(parser,
           "it has a DOCTYPE, which is refused because its entities could read other files");
    xmlStopParser(parser->context);
}

static void on_error(void *data, xmlError *error)
{
    Parser *parser = data;
    if (error->level != XML_ERR_FATAL)
        return;
    const xmlParserInput *input = parser->context->input;
    bool cut = parser->drained && parser->depth && input &&
               !memchr(input->cur, '>', (size_t)(input->end - input->cur)) &&
               error->code != XML_ERR_TAG_NAME_MISMATCH;
    parser->cut |= cut && !parser->error;
    g_autofree char *problem =
        cut ? g_strdup_printf("cut short inside <%s>", parser->open[parser->depth - 1])
            : g_strdup_printf("not well-formed XML: %s", error->message);
    refuse(parser, g_strchomp(problem));
}

static int skip_leading_space(LbStream *text)
{
    int lines = 0;
    size_t size;
    for (const char *at; g_ascii_isspace(*(at = lb_stream_peek(text, 1, &size)));
         lb_stream_skip(text, 1))
        lines += *at == '\n';
    return lines;
}

bool lb_read_xml(LbReading *reading, LbStream *text, GError **error)
{
    static gsize initialised;
    if (g_once_init_enter(&initialised)) {
        xmlInitParser();
        g_once_init_leave(&initialised, 1);
    }
    g_autoptr(LbStream) repaired = lb_stream_repair_references(text);
    Parser parser = {
        .reading = reading, .text = repaired, .skipped_lines = skip_leading_space(text)};
    xmlSAXHandler handler = {
        .initialized = XML_SAX2_MAGIC,
        .startElementNs = on_start,
        .endElementNs = on_end,
        .characters = on_text,
        .cdataBlock = on_text,
        .internalSubset = on_doctype,
        .serror = (xmlStructuredErrorFunc)on_error,
    };
    parser.context =
        xmlCreateIOParserCtxt(&handler, &parser, feed, NULL, &parser, XML_CHAR_ENCODING_NONE);
    /* Never RECOVER, which loses cases silently, and never NOENT, which reads files. */
    xmlCtxtUseOptions(parser.context, XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_IGNORE_ENC);
    if (xmlParseDocument(parser.context) != 0 && !parser.foreign)
        refuse(&parser, "not well-formed XML");
    xmlFreeParserCtxt(parser.context);
    text->repairs += repaired->repairs;
    if (parser.cut && parser.dialect->cut && reading->source->format) {
        g_clear_error(&parser.error);
        parser.dialect->cut(reading, parser.state);
    }
    if (parser.dialect)
        parser.dialect->finish(reading, parser.state, parser.error ? NULL : &parser.error);
    g_free(parser.state);
    if (parser.error)
        g_propagate_error(error, parser.error);
    return !parser.error;
}
