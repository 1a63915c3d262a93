#include "ingest/devices/console_devices.h"

#include "ingest/devices/listings.h"
#include "ingest/results/json_formats.h"
#include "ingest/results/log.h"

bool lb_read_console_devices(LbReading *reading, const char *text)
{
    /* Only reading all of it tells whether it is a log, so a copy is read. */
    g_autoptr(LbStream) copy = lb_stream_of_bytes(text, strlen(text));
    g_autoptr(LbSource) log = lb_source_new(reading->source->path);
    g_autoptr(GPtrArray) by_device = g_ptr_array_new_with_free_func((GDestroyNotify)lb_source_free);
    LbReading trial = {.config = reading->config, .source = log, .by_device = by_device};
    if (text[strspn(text, " \t\r\n")] == '{')
        lb_read_json(&trial, copy, NULL);
    else
        lb_read_log(&trial, copy);
    bool has_none = lb_signs_of(log->facts).empty_listings;
    if (!log->format && !has_none)
        return false;
    LbFormat tool = log->format ? log->format : lb_tool_that_failed(text);
    reading->source->format = tool && !lb_source_is_results(log) ? tool : LB_FORMAT_SYCL_LS;
    lb_signs_keep((LbSigns){.empty_listings = has_none}, reading->source->facts);
    LB_EACH_STRING (key, lb_device_facts)
        if (json_object_get(log->facts, key))
            json_object_set(reading->source->facts, key, json_object_get(log->facts, key));
    return true;
}
