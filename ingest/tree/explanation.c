#include "ingest/tree/explanation.h"

#include "core/base/text.h"

#include <stdlib.h>

enum { LONGEST_REASON = 240, FARTHEST = 12 };

void lb_directive_explain(LbDirective *directive, const char *comment, const LbConfig *config)
{
    if (!lb_filled(comment))
        return;
    g_autofree char *line = lb_text_line(comment);
    g_auto(GStrv) tracker = lb_regex_groups(lb_convention_pattern(config, "tracker"), line);
    g_autofree char *reason = lb_text_shorten(g_strstrip(line), LONGEST_REASON);
    if (tracker && g_utf8_validate(tracker[0], -1, NULL))
        directive->tracker = g_strdup(tracker[0]);
    if (!tracker || !lb_same(tracker[0], reason))
        directive->reason = g_steal_pointer(&reason);
}

/* A comment's words, unless it is a directive, a check, a banner or a licence. */
static char *prose_of(const LbKeywords *keywords, const char *line)
{
    static GRegex *comment, *machinery;
    g_auto(GStrv) parts = lb_regex_groups(
        lb_regex(&comment, "^\\s*(?://+|/?\\*+|#+ |;+|--|!)\\s*(.*?)[ \\t\\r*/]*$"), line);
    lb_regex(&machinery, "^[-=]{2}|^(?:CHECK|RUNx|REQ|[-\\w]*-(?:TRACKER|INTENDED))[-\\w]*:|SPDX|"
                         "Copyright|[Ll]icen[sc]e|clang-format");
    if (!parts || lb_find_keyword(keywords, line, NULL) ||
        g_regex_match(machinery, parts[1], 0, NULL))
        return NULL;
    return *parts[1] ? g_strdup(parts[1]) : NULL;
}

typedef struct {
    char **lines;
    const LbKeywords *keywords;
    const LbConfig *config;
    int index; /* of the directive's line */
} Place;

/* A paragraph of comment, between the lines `before` and `after`. */
typedef struct {
    char *text;
    int before, after;
} Comment;

static void clear_comment(Comment *comment)
{
    g_free(comment->text);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Comment, clear_comment)

static const char *line_at(const Place *place, int index)
{
    return index >= 0 && place->lines[index] ? place->lines[index] : "";
}

static const LbKeyword *keyword_at(const Place *place, int index)
{
    return lb_find_keyword(place->keywords, line_at(place, index), NULL);
}

static bool has_condition(const Place *place, int index)
{
    return lb_keyword_is_condition(keyword_at(place, index));
}

static bool is_blank(const Place *place, int index)
{
    const char *line = line_at(place, index);
    return index >= 0 && place->lines[index] && !line[strspn(line, "/#;*! \t\r")];
}

/* The first line above or below the directive that is no condition. */
static int past_conditions(const Place *place, int step)
{
    int index = place->index + step;
    while (abs(index - place->index) < FARTHEST && has_condition(place, index))
        index += step;
    return index;
}

static Comment read_comment(const Place *place, int from, int step)
{
    GString *text = g_string_new(NULL);
    int index = from, end = step > 0 ? -1 : 0;
    for (; abs(index - from) < FARTHEST; index += step) {
        g_autofree char *words = prose_of(place->keywords, line_at(place, index));
        if (!words)
            break;
        g_string_insert(g_string_insert_c(text, end, ' '), end, words);
    }
    return (Comment){g_string_free(text, false), MIN(from - step, index), MAX(from - step, index)};
}

static char **words_of(const Comment *comment)
{
    g_autofree char *prose = g_ascii_strdown(comment->text, -1);
    return lb_text_split(g_strcanon(prose, G_CSET_a_2_z G_CSET_DIGITS, ' '), " ");
}

/* Whether it speaks of a feature of the condition at `index`, as "PVC" does of gpu-intel-pvc. */
static bool names_feature(const Place *place, const Comment *comment, int index)
{
    const char *at = NULL;
    const LbKeyword *keyword = lb_find_keyword(place->keywords, line_at(place, index), &at);
    if (!lb_keyword_is_condition(keyword))
        return false;
    g_autofree char *condition = g_ascii_strdown(at + strlen(keyword->text), -1);
    g_auto(GStrv) words = words_of(comment);
    g_auto(GStrv) features = lb_text_split(condition, " \t,&|!()");
    LB_EACH_STRING (feature, features) {
        /* Most tests require a GPU, and most comments speak of one. */
        if (lb_same(keyword->name, "REQUIRES") &&
            lb_convention_lists(place->config, "device-types", feature))
            continue;
        const char *last = feature + strlen(feature);
        while (last > feature && g_ascii_isalnum(last[-1]))
            last--;
        if (strlen(last) > 2 && g_strv_contains((const char *const *)words, last))
            return true;
    }
    return false;
}

bool lb_speaks_of_fault(const char *comment)
{
    static GRegex *reason;
    lb_regex(&reason, "(?i)\\b(x?fail|unsupported|(not|n't) (yet )?(support|implemented)|disabl|"
                      "bug|issue|fixme|todo|hang|crash|flaky)");
    return g_regex_match(reason, comment, 0, NULL);
}

static bool reads_as_reason(const Place *place, const Comment *comment)
{
    return lb_speaks_of_fault(comment->text) ||
           lb_convention_finds(place->config, "tracker", comment->text);
}

/* A description may cite a specification, or the bug that the test was written for. */
static bool describes_test(const Comment *comment)
{
    static GRegex *description, *origin;
    lb_regex(&origin,
             "(?i)^\\s*(?:this (?:test )?is (?:a \\w+ test )?|(?:a )?regression test )for\\b");
    lb_regex(&description, "(?i)^\\s*(?:(?:this|the) (?:\\w+ )?test (?:checks|verifies|ensures|"
                           "performs|validates|is intended)|(?:tests?|checks?|verif(?:y|ies)|"
                           "ensures?) "
                           "(?:that|whether|if|the|for)|\\w+_\\w+\\s*$|<[\\w/"
                           ".]+>(?:\\s*$|\\s+(?:class|struct|template)\\b))");
    return g_regex_match(origin, comment->text, 0, NULL) ||
           (g_regex_match(description, comment->text, 0, NULL) &&
            !lb_speaks_of_fault(comment->text));
}

/* The line that a comment explains: the condition below it, unless it speaks only of the one above.
 * -1 if it touches none. */
static int owner_of(const Place *place, const Comment *comment)
{
    bool has_above = has_condition(place, comment->before);
    if (!has_condition(place, comment->after))
        return has_above ? comment->before : -1;
    return names_feature(place, comment, comment->before) &&
                   !names_feature(place, comment, comment->after)
               ? comment->before
               : comment->after;
}

typedef enum { UNRELATED, NEARBY, SHARED, OWN, OWN_TRACKED } Bond;

/* Whether every line from the directive's to `other` has the same keyword. */
static bool in_one_row(const Place *place, int other)
{
    const LbKeyword *keyword = keyword_at(place, other);
    for (int i = MIN(other, place->index); i <= MAX(other, place->index); i++)
        if (keyword_at(place, i) != keyword)
            return false;
    return true;
}

static bool names_a_neighbour(const Place *place, const Comment *comment)
{
    for (int i = past_conditions(place, -1) + 1, end = past_conditions(place, 1); i < end; i++)
        if (i != place->index && names_feature(place, comment, i))
            return true;
    return false;
}

/* Whether the comment of the neighbour at `owner` is about the directive too. */
static bool is_shared(const Place *place, const Comment *comment, int owner)
{
    bool heads_row = comment->after == past_conditions(place, -1) + 1;
    if (!heads_row && comment->before != past_conditions(place, 1) - 1)
        return false;
    if (names_feature(place, comment, place->index))
        return in_one_row(place, owner) || !names_feature(place, comment, owner);
    return heads_row && in_one_row(place, owner) && !names_a_neighbour(place, comment);
}

/* "TODO: relax the REQUIRES" says nothing of an UNSUPPORTED below it. */
static bool is_about_requires(const Place *place, const Comment *comment)
{
    const LbKeyword *keyword = keyword_at(place, place->index);
    return keyword && strstr(comment->text, "REQUIRES") && !strstr(comment->text, keyword->name);
}

/* "Fails on L0" below "UNSUPPORTED: hip" has outlived the directive that it stood above. */
static bool is_of_other_backends(const Place *place, const Comment *comment)
{
    g_auto(GStrv) words = words_of(comment);
    g_auto(GStrv) groups = lb_text_split(lb_convention(place->config, "backend-words"), ";");
    bool has_own = false, names_any = false;
    LB_EACH_STRING (group, groups) {
        g_auto(GStrv) spellings = lb_text_split(group, " ");
        bool is_own = strstr(line_at(place, place->index), spellings[0]), is_named = false;
        LB_EACH_STRING (spelling, spellings)
            is_named |= g_strv_contains((const char *const *)words, spelling);
        if (is_own && is_named)
            return false;
        has_own |= is_own;
        names_any |= is_named;
    }
    return has_own && names_any;
}

static Bond bond_of(const Place *place, const Comment *comment)
{
    /* One that opens with an ellipsis carries on from a line that has gone. */
    if (!*comment->text || describes_test(comment) ||
        lb_text_after(comment->text + strspn(comment->text, " "), "..."))
        return UNRELATED;
    int owner = owner_of(place, comment);
    bool named = names_feature(place, comment, place->index);
    if (!named && (is_about_requires(place, comment) ||
                   (owner == comment->before &&
                    (names_a_neighbour(place, comment) || is_of_other_backends(place, comment)))))
        return UNRELATED;
    if (owner == place->index)
        return lb_convention_finds(place->config, "tracker", comment->text) ? OWN_TRACKED : OWN;
    if (owner >= 0)
        return is_shared(place, comment, owner) ? SHARED : UNRELATED;
    /* Past a blank line, most comments describe the test or the command below them. */
    bool follows_alone = comment->before == place->index + 1 &&
                         !has_condition(place, place->index - 1) &&
                         !strstr(line_at(place, comment->after), "RUN");
    return (named || follows_alone) && reads_as_reason(place, comment) ? NEARBY : UNRELATED;
}

/* Consecutive directives share one -TRACKER or -INTENDED line. */
static bool read_formal_line(const Place *place, LbDirective *directive)
{
    static GRegex *formal;
    g_auto(GStrv) parts =
        lb_regex_groups(lb_regex(&formal, "\\b(\\w+)-(TRACKER|INTENDED):\\s*(.*)"),
                        line_at(place, past_conditions(place, 1)));
    if (!parts || !lb_same(parts[1], directive->keyword))
        return false;
    /* A long address is wrapped onto the next line. */
    g_auto(Comment) rest = read_comment(place, past_conditions(place, 1) + 1, 1);
    const char *value = *parts[3] ? parts[3] : rest.text;
    lb_directive_explain(directive, value, place->config);
    directive->intended = lb_same(parts[2], "INTENDED") && *value;
    directive->bad_tracker = lb_same(parts[2], "TRACKER") && !directive->tracker;
    return *value;
}

void lb_directive_find_explanation(LbDirective *directive, char **lines, const LbKeywords *keywords,
                                   const LbConfig *config)
{
    const Place place = {lines, keywords, config, directive->line - 1};
    if (read_formal_line(&place, directive))
        return;
    g_autofree char *best = NULL;
    Bond closest = UNRELATED;
    for (int step = -1; step <= 1; step += 2) {
        int from = past_conditions(&place, step);
        g_auto(Comment) comment =
            read_comment(&place, is_blank(&place, from) ? from + step : from, step);
        Bond bond = bond_of(&place, &comment);
        if (bond <= closest)
            continue;
        closest = bond;
        g_free(best);
        best = g_steal_pointer(&comment.text);
    }
    lb_directive_explain(directive, best, config);
}
