#include "core/model/suite_name.h"

#include "core/base/text.h"

static const char breaks[] = "- :()[]";

static bool is_target_word(const char *at, const LbConfig *config)
{
    g_autofree char *word = g_strndup(at, strcspn(at, breaks));
    return *word && lb_convention_finds(config, "target-word", word);
}

/* A dot or an underscore ends a word only before a target, as in Suite_cuda. */
static size_t word_length(const char *at, const LbConfig *config)
{
    size_t length = strcspn(at, breaks);
    for (size_t i = 1; i < length; i++)
        if (strchr("._", at[i]) && is_target_word(at + i + 1, config))
            return i;
    return length;
}

/* The target may come first, as in cuda-Suite. */
static const char *start_of_stem(const char *name, const LbConfig *config)
{
    const char *at = name + strspn(name, breaks);
    while (is_target_word(at, config)) {
        at += strcspn(at, breaks);
        at += strspn(at, breaks);
    }
    return *at ? at : name;
}

char *lb_suite_family(const char *name, const LbConfig *config)
{
    if (lb_convention_finds(config, "no-target", name))
        return NULL;
    const char *start = start_of_stem(name, config);
    return g_strndup(start, word_length(start, config));
}

static bool all_begin_with(const GPtrArray *names, const char *words, size_t length,
                           const LbConfig *config)
{
    LB_EACH (const char, name, names) {
        const char *start = start_of_stem(name, config);
        if (strncmp(start, words, length) != 0 || word_length(start + length, config))
            return false;
    }
    return true;
}

char *lb_suite_stem(const GPtrArray *names, const LbConfig *config)
{
    const char *start = start_of_stem(names->pdata[0], config);
    size_t length = word_length(start, config);
    for (;;) {
        const char *word = start + length + strspn(start + length, "- ");
        size_t longer = (size_t)(word - start) + word_length(word, config);
        if (word == start + length || word == start + longer || is_target_word(word, config) ||
            !all_begin_with(names, start, longer, config))
            return g_strndup(start, length);
        length = longer;
    }
}

char *lb_suite_target(const char *name, const char *stem, const LbConfig *config)
{
    static GRegex *edges;
    const char *start = start_of_stem(name, config), *after = start + strlen(stem);
    g_autofree char *rest =
        g_strdup_printf("%.*s%s", (int)(start - name), name, after + strspn(after, "- :([._"));
    /* libc++ names a suite after its config file. */
    g_autofree char *target = g_regex_replace_literal(
        lb_regex(&edges, "^[- :(\\[]+|([.-]cfg([.-]in)?|[- :)\\]]+)$"), rest, -1, 0, "", 0, NULL);
    return g_strdup(*target ? target : "default");
}
