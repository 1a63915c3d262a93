#include "ingest/results/output.h"

#include "core/base/text.h"
#include "core/cause/output_lines.h"

enum { LONGEST_LINE = 300 };

char *lb_output_skip_line(const char *output, const LbConfig *config)
{
    g_autofree char *partial = NULL;
    LbOutputLines lines;
    lb_output_lines_start(&lines, output, LONGEST_LINE);
    while (lb_output_lines_next(&lines)) {
        const char *line = lines.text;
        if (lines.kind != LB_LINE_PRINTED || !lb_convention_finds(config, "skip", line) ||
            lb_convention_finds(config, "not-skip", line))
            continue;
        if (!lb_convention_finds(config, "partial-skip", line))
            return lb_text_line(line);
        if (!partial)
            partial = lb_text_line(line);
    }
    return g_steal_pointer(&partial);
}

bool lb_output_is_short_line(const char *output)
{
    size_t length = strcspn(output, "\t\r\n");
    return !output[length] && length <= LONGEST_LINE && *output != ' ';
}
