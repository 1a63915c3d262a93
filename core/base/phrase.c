#include "core/base/phrase.h"

#include <inttypes.h>

void lb_text_append_number(GString *out, uint32_t number)
{
    if (number >= 10)
        lb_text_append_number(out, number / 10);
    g_string_append_c(out, (char)('0' + number % 10));
}

LbPhrase lb_number(int64_t value)
{
    char digits[24];
    int length = g_snprintf(digits, sizeof digits, "%" PRId64, value);
    LbPhrase phrase = {{0}};
    for (int from = 0, to = 0; from < length; from++) {
        if (from && digits[from - 1] != '-' && (length - from) % 3 == 0)
            phrase.text[to++] = ',';
        phrase.text[to++] = digits[from];
    }
    return phrase;
}

LbPhrase lb_count(int64_t value, const char *noun)
{
    LbPhrase phrase;
    const char *plural = g_str_has_suffix(noun, "s") ? "es" : "s";
    g_snprintf(phrase.text, sizeof phrase.text, "%s %s%s", lb_number(value).text, noun,
               value == 1 ? "" : plural);
    return phrase;
}

LbPhrase lb_decimal(double value, int places)
{
    LbPhrase phrase;
    const char format[] = {'%', '.', (char)('0' + places), 'f', '\0'};
    g_ascii_formatd(phrase.text, sizeof phrase.text, format, value);
    return phrase;
}
