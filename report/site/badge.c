#include "report/site/badge.h"

#include "report/answers/ready.h"
#include "report/publish.h"
#include "report/template.h"

bool lb_write_badge(const LbSite *site, GString *out, GError **error)
{
    enum { LABEL_WIDTH = 54, PADDING = 14 };
    static const char *const colours[] = {
        [LB_NOT_READY] = "#cf222e", [LB_INSUFFICIENT_EVIDENCE] = "#9a6700", [LB_READY] = "#1a7f37"};
    LbVerdict verdict = site->ready->verdict;
    g_autofree char *words = g_ascii_strdown(lb_verdict_words(verdict), -1);
    int length = (int)((double)strlen(words) * 5.9), width = length + PADDING;
    json_auto_t *view =
        json_pack("{s:s, s:s, s:s, s:i, s:i, s:i, s:i}", "signature", LB_SITE_SIGNATURE, "words",
                  words, "colour", colours[verdict], "width", LABEL_WIDTH + width, "value_width",
                  width, "text_length", length, "text_x", LABEL_WIDTH + PADDING / 2);
    return lb_render(out, site->options->templates, "badge.svg", view, error);
}
