#include "core/cause/cause.h"

#include "core/base/text.h"
#include "core/cause/exit_status.h"
#include "core/cause/output_lines.h"
#include "core/cause/sieve.h"
#include "core/cause/transcript.h"
#include "core/model/signature.h"

enum { LONGEST_CAUSE = 400, MOST_LAST_LINES = 200 };

typedef struct {
    char *words;
    char *source; /* the line that they begin on */
} Pick;

static char *line_around(const GString *text, size_t offset, size_t *next)
{
    const char *before = memrchr(text->str, '\n', offset);
    const char *start = before ? before + 1 : text->str, *end = strchrnul(text->str + offset, '\n');
    *next = (size_t)(end - text->str) + 1;
    return g_strndup(start, (size_t)(end - start));
}

static char *tidy(const char *words)
{
    g_auto(GStrv) pieces = lb_text_split(words, " \t\r\n");
    g_autofree char *line = g_strjoinv(" ", pieces);
    /* A pattern works on bytes, so a group may hold half a character. */
    g_autofree char *valid = lb_text_line(line);
    return lb_text_shorten(valid, LONGEST_CAUSE);
}

static bool apply_rule(LbCauseRule *rule, const GString *text, const LbConfig *config, Pick *pick)
{
    for (size_t from = 0; from < text->len;) {
        g_autoptr(GMatchInfo) match = NULL;
        int start;
        if (!g_regex_match_full(lb_cause_rule_regex(rule), text->str, (gssize)text->len, (int)from,
                                0, &match, NULL) ||
            !g_match_info_fetch_pos(match, 0, &start, NULL))
            return false;
        g_autofree char *line = line_around(text, MAX((size_t)start, from), &from);
        if (rule->built_in && lb_convention_finds(config, "not-a-cause", line))
            continue;
        g_autofree char *filled =
            rule->line ? g_match_info_expand_references(match, rule->line, NULL) : NULL;
        const char *words = filled ? g_strstrip(filled) : line;
        if (!*words || (rule->built_in && rule->weak && !lb_cause_has_words(words)))
            continue;
        pick->words = tidy(words);
        pick->source = g_steal_pointer(&line);
        return true;
    }
    return false;
}

/* Equal for lines that differ only in their numbers, except that zero is like no other. */
static size_t shape_of(const char *line)
{
    uint64_t hash = 0;
    for (const char *at = line; *at != '\n';) {
        unsigned char byte = (unsigned char)*at++;
        if (g_ascii_isdigit(byte)) {
            size_t more = strspn(at, "0123456789");
            byte = byte == '0' && !more ? '0' : '1';
            at += more;
        }
        hash = (hash ^ byte) * 1099511628211U;
    }
    return (size_t)hash;
}

/* Long output is mostly a few lines over and over. The built-in rules do not go by numbers, so
 * they need not read every repeat. */
static GString *thin(const GString *text)
{
    enum { LONGEST_WHOLE = 64 * 1024, MOST_REPEATS = 20 };
    if (text->len <= LONGEST_WHOLE)
        return g_string_new_len(text->str, (gssize)text->len);
    GString *thinned = g_string_new(NULL);
    g_autoptr(GHashTable) repeats = g_hash_table_new(NULL, NULL);
    for (const char *line = text->str, *next; *line; line = next) {
        next = strchr(line, '\n') + 1;
        void *shape = GSIZE_TO_POINTER(shape_of(line));
        size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(repeats, shape));
        if (count == MOST_REPEATS)
            continue;
        g_hash_table_insert(repeats, shape, GSIZE_TO_POINTER(count + 1));
        g_string_append_len(thinned, line, next - line);
    }
    return thinned;
}

typedef struct {
    const GString *whole;
    GString *thinned;
    LbSieve sieve;
} Printed;

static void read_printed(Printed *printed, const GString *text)
{
    printed->whole = text;
    printed->thinned = thin(text);
    lb_sieve_fill(&printed->sieve, printed->thinned->str);
}

static void clear_printed(Printed *printed)
{
    g_string_free(printed->thinned, true);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Printed, clear_printed)

static bool apply_rules(const Printed *printed, bool weak, const LbConfig *config, Pick *pick)
{
    LB_EACH (LbCauseRule, rule, lb_config_cause_rules(config))
        if (rule->weak == weak &&
            (!rule->needs || lb_sieve_may_have(&printed->sieve, rule->needs)) &&
            apply_rule(rule, rule->built_in ? printed->thinned : printed->whole, config, pick))
            return true;
    return false;
}

static char *last_words(const GString *text, const LbConfig *config)
{
    size_t end = text->len, next;
    for (int tried = 0; end && tried < MOST_LAST_LINES; tried++) {
        g_autofree char *line = line_around(text, end - 1, &next);
        if (lb_cause_has_words(line) && !lb_convention_finds(config, "not-a-cause", line))
            return g_steal_pointer(&line);
        end -= strlen(line) + 1;
    }
    return NULL;
}

/* No rule knows the output. The end of stderr is likely to say why. The end of stdout is as likely
 * to be progress, so where there is an exit status it is only quoted. */
static Pick guess(const LbTranscript *transcript, const char *ending, const LbConfig *config)
{
    bool crashed = transcript->has_status && lb_exit_status_is_crash(transcript->status);
    g_autofree char *complaint = last_words(transcript->err, config);
    char *last = complaint ? g_strdup(complaint) : last_words(transcript->out, config);
    g_autofree char *words = NULL;
    if (complaint && crashed)
        words = g_strconcat(complaint, "; then ", ending, NULL);
    else if (complaint || (last && !transcript->has_status))
        words = g_strdup(last);
    else if (last && !crashed)
        words = g_strconcat(ending, LB_CAUSE_AFTER, last, NULL);
    else
        words = g_strdup(ending ? ending : LB_CAUSE_UNSAID);
    return (Pick){tidy(words), last};
}

static char *ending_of(const LbTranscript *transcript, const char *message)
{
    if (transcript->timed_out)
        return g_strdup("Timeout: Reached timeout");
    return transcript->has_status ? lb_exit_status_words(transcript->status) : g_strdup(message);
}

/* A message that ends in the cause says more, such as which subtests failed. */
static Pick with_preface(Pick pick, const char *message)
{
    g_autofree char *end = g_strconcat(": ", pick.words, NULL);
    if (!g_str_has_suffix(message, end))
        return pick;
    g_free(pick.words);
    return (Pick){g_strdup(message), pick.source};
}

/* The steps are those that docs/causes.md lists. */
static Pick choose(const LbTranscript *transcript, const char *message, const LbConfig *config)
{
    bool message_tells = lb_cause_has_words(message);
    g_autofree char *ending = ending_of(transcript, message_tells ? NULL : message);
    if (transcript->has_status && !transcript->status && !transcript->timed_out && !message_tells)
        return (Pick){g_steal_pointer(&ending), NULL};
    g_autoptr(GString) failing = g_string_new(NULL);
    if (ending)
        g_string_append_printf(failing, "%s\n", ending);
    g_string_append(g_string_append(failing, transcript->err->str), transcript->out->str);
    g_auto(Printed) printed;
    read_printed(&printed, failing);
    Pick pick = {0};
    if (apply_rules(&printed, false, config, &pick))
        return message_tells ? with_preface(pick, message) : pick;
    if (message_tells)
        return (Pick){g_strdup(message), NULL};
    if (apply_rules(&printed, true, config, &pick))
        return pick;
    pick = guess(transcript, ending, config);
    if (lb_cause_has_words(pick.words) || lb_exit_status_is_crash(transcript->status))
        return pick;
    g_auto(Printed) printed_earlier;
    read_printed(&printed_earlier, transcript->earlier);
    Pick earlier;
    if (!apply_rules(&printed_earlier, false, config, &earlier))
        return pick;
    g_free(pick.words);
    g_free(pick.source);
    return earlier;
}

LbCauseFound lb_cause_find(const char *output, const char *message, const LbConfig *config)
{
    g_autoptr(LbTranscript) transcript = lb_transcript_read(output);
    Pick pick = choose(transcript, lb_filled(message) ? message : NULL, config);
    g_autofree char *source = pick.source;
    LbCauseFound found = {pick.words, NULL, transcript->step};
    if (source && found.step)
        found.at = strstr(found.step, source);
    if (source && !found.at)
        found.at = strstr(output, source);
    return found;
}

char *lb_cause_line(const char *output, const LbConfig *config)
{
    return lb_cause_find(output, NULL, config).line;
}

char *lb_cause_device(const char *output, const LbConfig *config)
{
    if (!lb_output_may_have_commands(output))
        return NULL;
    g_autoptr(LbTranscript) transcript = lb_transcript_read(output);
    const GRegex *selector = lb_convention_pattern(config, "failed-device");
    for (size_t i = transcript->commands->len; i-- > 0;) {
        g_auto(GStrv) groups = lb_regex_groups(selector, transcript->commands->pdata[i]);
        if (groups)
            return lb_text_line(groups[1] ? groups[1] : groups[0]);
    }
    return NULL;
}

int64_t lb_cause_count_checks(const char *output)
{
    static GRegex *check;
    lb_regex(&check, "(?m)^(\\S+\\.[A-Za-z]\\w*:\\d+)(?:: Failure|: FAILED:)?$");
    g_autoptr(GHashTable) places = lb_table_new(NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(check, output ? output : "", 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_hash_table_add(places, g_match_info_fetch(match, 1));
    return g_hash_table_size(places);
}
