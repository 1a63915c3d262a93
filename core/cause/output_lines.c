#include "core/cause/output_lines.h"

#include "core/base/text.h"

#define BOXED_COMMAND "# executed command: "
static const char *const commands[] = {"+ ", "++ ", "$ \"", NULL};

bool lb_output_may_have_commands(const char *output)
{
    LB_EACH_STRING (opening, commands)
        if (strstr(output, opening))
            return true;
    return strstr(output, BOXED_COMMAND) != NULL;
}

void lb_output_lines_start(LbOutputLines *lines, const char *output, size_t longest)
{
    lines->start = lines->next = output;
    lines->longest = longest;
    lines->boxed = strstr(output, "\n" BOXED_COMMAND) != NULL;
    lines->script_rules = 0;
}

static bool opens_with_any(const char *line, const char *const *openings)
{
    LB_EACH_STRING (opening, openings)
        if (*line == *opening && lb_text_after(line, opening))
            return true;
    return false;
}

static LbLineKind kind_outside_box(const char *line)
{
    if (lb_text_after(line, BOXED_COMMAND))
        return LB_LINE_COMMAND;
    return lb_text_after(line, "# RUN: at line") ? LB_LINE_STEP : LB_LINE_FRAME;
}

static LbLineKind kind_without_boxes(LbOutputLines *lines, const char *line)
{
    static const char *const frames[] = {"Exit Code: ",
                                         "Command Output (",
                                         "# command ",
                                         "RUN: at line",
                                         "# RUN: at line",
                                         "# note: ",
                                         "# error: command ",
                                         "error: command failed",
                                         "note: command had no",
                                         "shard JSON output does not exist",
                                         NULL};
    if (lb_same(line, "Script:") || lb_same(line, "Script(shard):"))
        lines->script_rules = 2;
    else if (lb_text_after(line, "Exit Code: "))
        lines->script_rules = 0;
    else if (lines->script_rules && lb_same(line, "--"))
        lines->script_rules--;
    if (lines->script_rules || lb_same(line, "--"))
        return LB_LINE_FRAME;
    if (strstr(line, "RUN: at line "))
        return LB_LINE_STEP;
    if (opens_with_any(line, commands))
        return LB_LINE_COMMAND;
    return opens_with_any(line, frames) ? LB_LINE_FRAME : LB_LINE_PRINTED;
}

bool lb_output_lines_next(LbOutputLines *lines)
{
    while (*lines->next) {
        lines->start = lines->next;
        const char *in_box = lines->boxed ? lb_text_after(lines->start, "# | ") : NULL;
        const char *start = in_box ? in_box : lines->start, *end = strchrnul(start, '\n');
        lines->next = *end ? end + 1 : end;
        size_t length = lb_text_character_start(start, MIN((size_t)(end - start), lines->longest));
        memcpy(lines->text, start, length);
        lines->text[length] = '\0';
        g_strchomp(lines->text);
        if (lines->boxed)
            lines->kind = in_box ? LB_LINE_PRINTED : kind_outside_box(lines->text);
        else
            lines->kind = kind_without_boxes(lines, lines->text);
        if (*g_strchug(lines->text))
            return true;
    }
    return false;
}
