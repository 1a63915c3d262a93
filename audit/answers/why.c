/* Finding what a typed name means. */
#include "audit/answers/why.h"

#include "core/model/test_name.h"
#include "store/joins.h"

enum { EXACT, SHORT_FEATURE, WHOLE_PART, SAME_WORDS, SAME_FOLDED_WORDS, ANY_PART, NO_MATCH };

typedef struct {
    const char *wanted;
    char *folded;
    int best, worst; /* the rank of the matches, and the last that could still be one */
    LbStrings *matches, *near;
    const LbFeature *feature;
    uint32_t test;
} Search;

/* A runner joins a class and its case in its own way: Math.Add, Math#add, test_math.py::add. */
static bool has_same_words(const char *name, const char *wanted)
{
    static const char joiners[] = " :.#/";
    for (;;) {
        const char *rest = lb_text_after(wanted, ".py::");
        wanted = rest ? rest - 1 : wanted;
        size_t gap = strspn(name, joiners), wanted_gap = strspn(wanted, joiners);
        name += gap;
        wanted += wanted_gap;
        if (!gap != !wanted_gap || *name != *wanted)
            return false;
        if (!*name++)
            return true;
        wanted++;
    }
}

/* As GoogleTest's filter would spell it, enabled. */
static bool has_dotted_part(const char *name, const char *wanted)
{
    if (!strchr(wanted, '.') || lb_path_names_file(lb_name_path(name)))
        return false;
    g_autofree char *enabled = lb_name_enabled(name);
    g_autofree char *dotted = lb_text_replace(enabled ? enabled : name, LB_NAME_SEPARATOR, ".");
    return strcasestr(dotted, wanted);
}

static int rank_of(const Search *search, const char *name, const char *folded)
{
    if (g_str_has_suffix(name, search->wanted)) {
        const char *tail = name + strlen(name) - strlen(search->wanted);
        if (tail == name)
            return EXACT;
        if (tail[-1] == '/' || tail == lb_name_path(name))
            return WHOLE_PART;
    }
    if (has_same_words(folded, search->folded))
        return has_same_words(name, search->wanted) ? SAME_WORDS : SAME_FOLDED_WORDS;
    return strstr(folded, search->folded) || has_dotted_part(name, search->folded) ? ANY_PART
                                                                                   : NO_MATCH;
}

/* Whether it is among the best so far. `part` is a test's file, or a feature's short name. */
static bool consider(Search *search, const char *name, const char *part, int part_rank)
{
    g_autofree char *folded = g_utf8_casefold(name, -1);
    g_autofree char *folded_part = g_utf8_casefold(part, -1);
    bool is_part = lb_same(folded_part, search->folded) || lb_same(folded, search->folded);
    int rank = rank_of(search, name, folded);
    if (is_part && rank != EXACT)
        rank = part_rank;
    if (rank == NO_MATCH) {
        const char *wanted_part = lb_name_file(search->folded);
        g_autofree char *stem = g_strndup(folded_part, strcspn(folded_part, "."));
        size_t distance =
            MIN(lb_text_distance(wanted_part, folded_part), lb_text_distance(wanted_part, stem));
        if (MIN(distance, lb_text_distance(search->folded, folded)) <= 1 + strlen(wanted_part) / 6)
            lb_strings_add(search->near, name);
        return false;
    }
    if (rank > search->worst)
        return false;
    if (rank < search->best)
        g_ptr_array_set_size(search->matches, 0);
    search->best = search->worst = rank;
    return true;
}

/* Any spelling finds the capability, even one that this fleet does not use. */
static void consider_feature(Search *search, const LbConfig *config, const LbFeature *feature)
{
    const char *unprefixed = lb_text_after(feature->name, lb_convention(config, "aspect-prefix"));
    const char *part = unprefixed ? unprefixed : feature->name;
    bool spells_it = feature->capability &&
                     (lb_same(search->folded, feature->capability) ||
                      lb_same(lb_feature_key(config, search->wanted), feature->capability));
    if (!lb_same(feature->name, search->wanted) &&
        (feature->echo || (search->feature && spells_it &&
                           lb_same(search->feature->capability, feature->capability))))
        return;
    if (consider(search, feature->name, spells_it ? search->wanted : part, SHORT_FEATURE)) {
        lb_strings_add(search->matches, feature->name);
        search->feature = feature;
    }
}

static bool is_current(const LbWindow *window, uint32_t test)
{
    return lb_window_lists(window, test) || window->history->facts[test].test;
}

static void consider_test(Search *search, const LbHistory *history, const char *name,
                          uint32_t meant)
{
    if (*name && consider(search, name, lb_name_file(name), WHOLE_PART)) {
        lb_strings_add(search->matches, lb_history_name(history, meant));
        search->test = meant;
        search->feature = NULL;
    }
}

/* By test id: the test that a name's last move led to, or 0. Later moves are read first. */
static uint32_t *find_successors(LbSurvey *survey)
{
    uint32_t *successors = g_new0(uint32_t, survey->history->test_count);
    LB_EACH (const LbLane, lane, survey->history->lanes) {
        const GArray *moves = lb_ledger_of(survey->ledgers, lane)->state->moves;
        for (size_t i = moves->len; i-- > 0;) {
            LbMove move = g_array_index(moves, LbMove, i);
            if (!successors[move.from])
                successors[move.from] = successors[move.to] ? successors[move.to] : move.to;
        }
    }
    return successors;
}

/* A former or a reported name means the test that it became. It has to fit better than any of
 * today's. */
static void search_past_tests(Search *search, LbSurvey *survey)
{
    const LbHistory *history = survey->history;
    g_autofree uint32_t *successors = find_successors(survey);
    search->worst = search->best - 1;
    for (uint32_t test = 1; test < history->test_count; test++) {
        bool current = is_current(survey->window, test);
        uint32_t meant = successors[test] && !current ? successors[test] : test;
        if (!current)
            consider_test(search, history, lb_history_name(history, test), meant);
        g_autoptr(GPtrArray) reported = lb_store_reported_names(history->store, test, NULL);
        LB_EACH (const char, name, reported)
            consider_test(search, history, name, meant);
    }
}

static void refuse(const Search *search, GError **error)
{
    const char *wanted = search->wanted;
    lb_strings_sort(search->near);
    g_autofree char *names =
        lb_strings_join(search->matches->len ? search->matches : search->near, "; ", 8);
    g_autoptr(LbTracker) tracker = lb_tracker_parse(wanted);
    if (search->matches->len)
        lb_fail(error, "'%s' could mean: %s", wanted, names);
    else if (search->near->len)
        lb_fail(error, "no test or feature is named like '%s'; did you mean: %s", wanted, names);
    else
        lb_fail(error, "no test or feature is named like '%s'%s", wanted,
                tracker ? ", and no disable cites it" : "");
}

LbWhyAnswer *lb_why(LbSurvey *survey, const char *name, GError **error)
{
    const LbWindow *window = survey->window;
    const GPtrArray *features = lb_survey_features(survey);
    g_autoptr(LbStrings) matches = lb_strings_new();
    g_autoptr(LbStrings) near = lb_strings_new();
    g_autofree char *wanted = g_strstrip(lb_text_line(name));
    g_autofree char *folded = g_utf8_casefold(wanted, -1);
    Search search = {wanted, folded, NO_MATCH, ANY_PART, matches, near, NULL, 0};
    LB_EACH (const LbFeature, feature, features)
        consider_feature(&search, window->history->config, feature);
    for (uint32_t test = 1; test < window->history->test_count; test++)
        if (is_current(window, test))
            consider_test(&search, window->history, lb_history_name(window->history, test), test);
    if (search.best >= ANY_PART)
        search_past_tests(&search, survey);
    LbDisables *tracked = search.best >= ANY_PART ? lb_disables_of_tracker(survey, wanted) : NULL;
    if (tracked)
        return g_memdup2(&(LbWhyAnswer){.tracker = tracked}, sizeof(LbWhyAnswer));
    lb_strings_sort(matches);
    if (matches->len == 1) {
        LbWhyAnswer *answer = g_new0(LbWhyAnswer, 1);
        if (search.feature)
            answer->feature = lb_why_feature(survey, search.feature);
        else
            answer->test = lb_why_test(survey, search.test);
        return answer;
    }
    refuse(&search, error);
    return NULL;
}

void lb_why_answer_free(LbWhyAnswer *answer)
{
    g_clear_pointer(&answer->test, lb_why_test_free);
    g_clear_pointer(&answer->feature, lb_why_feature_free);
    lb_disables_free(answer->tracker);
    g_free(answer);
}
