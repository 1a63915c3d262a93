#include "ingest/results/log.h"

#include "ingest/devices/listings.h"
#include "ingest/io/bounds.h"
#include "ingest/results/consoles.h"
#include "ingest/results/lit_log.h"

static void finish_listings(LbReading *reading, LbListings *listings)
{
    LbSource *source = reading->source;
    LbFormat format = lb_listings_finish(listings, source->facts);
    if (!source->format)
        source->format = format;
    json_t *listed = json_object_get(source->facts, "listed");
    LB_EACH (LbSource, part, listed ? reading->by_device : NULL)
        json_object_set(part->facts, "listed", listed);
}

void lb_read_log(LbReading *reading, LbStream *text)
{
    LbLitLog *lit = lb_lit_log_new(reading);
    LbListings *listings = lb_listings_new(reading->config);
    LbConsoles *consoles = lb_consoles_new(reading);
    g_autoptr(GString) buffer = g_string_new(NULL);
    for (bool terminated; lb_stream_read_line(text, buffer, LB_LARGEST_VALUE, &terminated);) {
        bool in_output = lb_lit_log_is_in_output(lit);
        /* A progress bar redraws its line; only the last drawing stands. */
        const char *redrawn = in_output ? NULL : strrchr(buffer->str, '\r');
        const char *line = g_strchomp(buffer->str);
        if (!in_output && lb_consoles_read(consoles, line, terminated))
            continue;
        if (redrawn && redrawn < line + strlen(line))
            line = redrawn + 1;
        if (!lb_lit_log_read(lit, line, terminated))
            lb_listings_read(listings, line, terminated);
    }
    lb_lit_log_finish(lit);
    finish_listings(reading, listings);
    lb_consoles_finish(consoles);
}
