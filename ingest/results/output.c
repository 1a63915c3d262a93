#include "ingest/results/output.h"

#include "ingest/io/bounds.h"

void lb_output_append(LbOutput *output, const char *text, size_t length)
{
    const size_t kept = 4 * LB_MIB;
    if (!output->text)
        output->text = g_string_new(NULL);
    GString *all = g_string_append_len(output->text, text, (gssize)length);
    if (all->len < 4 * kept)
        return;
    const char *from = g_utf8_find_next_char(all->str + kept, NULL);
    const char *to = g_utf8_find_next_char(all->str + all->len - kept, NULL);
    output->dropped += (size_t)(to - from);
    g_string_erase(all, from - all->str, to - from);
}

void lb_output_append_line(LbOutput *output, const char *line)
{
    lb_output_append(output, line, strlen(line));
    lb_output_append(output, "\n", 1);
}

const char *lb_output_text(const LbOutput *output)
{
    return output->text ? output->text->str : NULL;
}

void lb_output_clear(LbOutput *output)
{
    if (output->text)
        g_string_free(output->text, true);
    *output = (LbOutput){0};
}
