#include "api/question.h"

bool lb_read_fail_on(const LbOptions *options, int *level, GError **error)
{
    return lb_options_choice(options, "fail-on", "error|warning|never", level, error);
}

bool lb_read_format(const LbQuestion *question, const LbOptions *options, LbOutputFormat *format,
                    GError **error)
{
    int choice = LB_AS_TEXT;
    bool read = lb_options_choice(options, "format",
                                  question->form->annotations ? "text|json|csv|markdown|github"
                                                              : "text|json|csv|markdown",
                                  &choice, error);
    *format = (LbOutputFormat)choice;
    return read;
}
