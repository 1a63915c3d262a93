#include "ingest/results/lit_case.h"

#include "ingest/results/lit_gtest.h"
#include "ingest/results/lit_signs.h"

void lb_lit_add_case(LbReading *reading, LbCase test, const char *code)
{
    lb_lit_signs_note(reading, test.name, code, test.output);
    lb_reading_add_coded(reading, test, code);
    lb_lit_gtest_check_last(reading->source, test.output);
}
