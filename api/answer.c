/* What a caller can do with an answer: print it, and read its outcome and findings. */
#include "api/board.h"

#include <errno.h>

bool lb_read_format(const LbQuestion *question, const LbOptions *options, LbOutputFormat *format,
                    GError **error)
{
    int choice = LB_AS_TEXT;
    bool read = lb_options_choice(options, "format",
                                  question->annotations ? "text|json|csv|markdown|github"
                                                        : "text|json|csv|markdown",
                                  &choice, error);
    *format = (LbOutputFormat)choice;
    return read;
}

static LbLayout layout_for(const LbQuestion *question, LbOutputFormat format)
{
    if (format == LB_AS_CSV)
        return question->sheet;
    return format == LB_AS_GITHUB ? question->annotations : question->layout;
}

bool lb_answer_write(const LbAnswer *answer, const LbOptions *options, FILE *out, GError **error)
{
    const LbQuestion *question = answer->question;
    LbOutputFormat format;
    if (!lb_options_check(options, error) || !lb_read_format(question, options, &format, error))
        return false;
    bool written;
    if (format == LB_AS_JSON) {
        written = json_dumpf(answer->json, out, JSON_INDENT(2) | JSON_REAL_PRECISION(10)) == 0 &&
                  fputc('\n', out) != EOF;
    } else {
        LbDocument *document =
            lb_document_new(format, lb_same(lb_options_get(options, "color"), "always"),
                            lb_options_has(options, "all"));
        layout_for(question, format)(document, answer->json);
        g_autoptr(GString) text = lb_document_finish(document);
        written = fwrite(text->str, 1, text->len, out) == text->len;
    }
    return (written && fflush(out) == 0) ||
           lb_fail(error, "cannot write the answer: %s", g_strerror(errno));
}

LbOutcome lb_answer_outcome(const LbAnswer *answer)
{
    return answer->outcome;
}

size_t lb_answer_finding_count(const LbAnswer *answer)
{
    return lb_json_count(answer->json, "findings");
}

const char *lb_answer_finding_text(const LbAnswer *answer, size_t index, const char *key)
{
    return lb_json_text(json_array_get(json_object_get(answer->json, "findings"), index), key);
}

void lb_answer_free(LbAnswer *answer)
{
    if (answer)
        json_decref(answer->json);
    g_free(answer);
}
