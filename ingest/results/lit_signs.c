#include "ingest/results/lit_signs.h"

#include "ingest/results/lit_gtest.h"

void lb_lit_signs_note(LbReading *reading, const char *name, const char *code, const char *output)
{
    if (!output || lb_status_parse(code) != LB_PASS)
        return;
    if (lb_text_after(output, "Exit Code: 0") || strstr(output, "\nExit Code: 0"))
        reading->signs.exit_codes++;
    else if (!*output && !lb_lit_gtest_may_name(name))
        reading->signs.blank_passes++;
}
