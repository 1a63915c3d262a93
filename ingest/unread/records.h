/* Finding records with a name and an outcome in JSON or XML of any schema. It is no parser: it must
 * make sense of JSON lines and of files that were cut, and never holds more than one value. */
#pragma once

#include "core/base/base.h"

typedef struct LbForeignRecords LbForeignRecords;

/* `format` is NULL if it is not known. */
LbForeignRecords *lb_foreign_records_new(const char *format, bool is_xml);
void lb_foreign_records_free(LbForeignRecords *records);
void lb_foreign_records_read(LbForeignRecords *records, const char *bytes, size_t size);
/* Adds what was seen to a source's facts, if it amounts to results. */
void lb_foreign_records_keep(LbForeignRecords *records, json_t *facts);
