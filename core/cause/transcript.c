#include "core/cause/transcript.h"

#include "core/base/text.h"
#include "core/cause/exit_status.h"
#include "core/cause/output_lines.h"

typedef struct {
    LbTranscript *transcript;
    GString *stream;
    bool is_shard;       /* of lit's GoogleTest format */
    bool in_bash_trace;  /* lit's own shell writes everything to its stdout block */
    bool negated;        /* the RUN line uses `not`, so it expects errors */
    bool command_failed; /* one of the RUN line's has already */
    int64_t crash;       /* the status of the first of them that crashed, or 0 */
    bool in_dump, after_note;
} Reader;

static void move_to_earlier(const Reader *reader, GString *stream)
{
    if (!reader->negated)
        g_string_append_len(reader->transcript->earlier, stream->str, (gssize)stream->len);
    g_string_truncate(stream, 0);
}

static void begin_step(Reader *reader, const char *start)
{
    LbTranscript *transcript = reader->transcript;
    move_to_earlier(reader, transcript->err);
    if (!reader->in_bash_trace)
        move_to_earlier(reader, transcript->out);
    g_ptr_array_set_size(transcript->commands, 0);
    transcript->step = start;
    reader->negated = reader->command_failed = reader->in_dump = false;
    reader->crash = 0;
}

static void read_command(Reader *reader, const char *line)
{
    static GRegex *negation;
    lb_regex(&negation, "[ /\\\\\"']not(?:\\.exe)?[\"']? ");
    reader->negated |= g_regex_match(negation, line, 0, NULL);
    lb_strings_add(reader->transcript->commands, line);
}

static void set_status(LbTranscript *transcript, const char *number)
{
    char *end;
    int64_t status = g_ascii_strtoll(number, &end, 0);
    if (end != number && !transcript->has_status) {
        transcript->status = status;
        transcript->has_status = true;
    }
}

static void read_frame(Reader *reader, const char *line)
{
    LbTranscript *transcript = reader->transcript;
    line += strspn(line, "# .-");
    const char *own = lb_text_after(line, "Exit Code: ");
    const char *command = lb_text_after(line, "error: command failed with exit status: ");
    if (own) {
        set_status(transcript, own);
    } else if (command) {
        int64_t status = g_ascii_strtoll(command, NULL, 0);
        reader->command_failed = true;
        if (!reader->crash && lb_exit_status_is_crash(status))
            reader->crash = status;
    } else if (lb_text_after(line, "Command Output (")) {
        reader->in_bash_trace = strstr(line, "stderr") != NULL;
        reader->stream = reader->in_bash_trace ? transcript->err : transcript->out;
    } else if (lb_text_after(line, "command ") || lb_text_after(line, "redirected output")) {
        reader->stream = strstr(line, "stderr") ? transcript->err : transcript->out;
    }
}

/* FileCheck quotes its input, in which an error may be just what the test expects. The dump counts
 * only if the program that wrote it may have failed too. */
static bool is_idle_quotation(Reader *reader, const char *line)
{
    bool follows_note = reader->after_note;
    reader->after_note = lb_text_after(line, "<stdin>:") && strstr(line, ": note: ");
    if (lb_same(line, "<<<<<<") || lb_same(line, ">>>>>>"))
        reader->in_dump = *line == '<';
    bool writer_may_have_failed = reader->in_bash_trace ? !reader->negated : reader->command_failed;
    return follows_note || (reader->in_dump && !writer_may_have_failed);
}

static void read_line(Reader *reader, const LbOutputLines *lines)
{
    const char *line = lines->text;
    if (lb_text_after(line, "Timeout: Reached timeout") ||
        (reader->is_shard && lb_text_after(line, "Reached timeout of "))) {
        reader->transcript->timed_out = true;
    } else if (reader->is_shard && lb_text_after(line, "exit: ")) {
        set_status(reader->transcript, line + strlen("exit: "));
    } else if (lines->kind == LB_LINE_PRINTED || strstr(line, "shell parser error on ")) {
        if (!is_idle_quotation(reader, line))
            g_string_append_c(g_string_append(reader->stream, line), '\n');
    } else if (lines->kind == LB_LINE_STEP) {
        begin_step(reader, lines->start);
    } else if (lines->kind == LB_LINE_COMMAND) {
        read_command(reader, line);
    } else {
        read_frame(reader, line);
    }
}

LbTranscript *lb_transcript_read(const char *output)
{
    LbTranscript *transcript = g_new(LbTranscript, 1);
    *transcript = (LbTranscript){.out = g_string_new(NULL),
                                 .err = g_string_new(NULL),
                                 .earlier = g_string_new(NULL),
                                 .commands = lb_strings_new()};
    Reader reader = {.transcript = transcript,
                     .stream = transcript->out,
                     .is_shard = lb_text_after(output, "Script(shard):") != NULL};
    LbOutputLines lines;
    lb_output_lines_start(&lines, output, LB_LONGEST_OUTPUT_LINE);
    while (lb_output_lines_next(&lines))
        read_line(&reader, &lines);
    if (reader.crash) {
        transcript->status = reader.crash;
        transcript->has_status = true;
    }
    return transcript;
}

void lb_transcript_free(LbTranscript *transcript)
{
    g_string_free(transcript->out, true);
    g_string_free(transcript->err, true);
    g_string_free(transcript->earlier, true);
    g_ptr_array_unref(transcript->commands);
    g_free(transcript);
}
