#include "ingest/results/catch2.h"

char *lb_catch2_group(const char *program)
{
    return lb_filled(program) ? g_strdup_printf("%.200s.global", program) : NULL;
}

/* Catch2 catches the signal and writes its totals, as if the run had ended there. */
void lb_catch2_doubt_crash(LbSource *source, const char *test)
{
    lb_source_doubt(source, "a Catch2 program ended during '%.200s'", test ? test : "");
}
