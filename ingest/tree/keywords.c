#include "ingest/tree/keywords.h"

#include "core/base/text.h"

struct LbKeywords {
    GPtrArray *all;
    GString *initials; /* lets a search leap over most of a line */
};

static const struct {
    const char *name;
    LbKeywordRole role;
} lit_keywords[] = {
    {"RUN", LB_KEYWORD_RUN},
    {"REQUIRES", LB_KEYWORD_EXPRESSIONS},
    {"UNSUPPORTED", LB_KEYWORD_EXPRESSIONS},
    {"XFAIL", LB_KEYWORD_EXPRESSIONS},
    {"ALLOW_RETRIES", LB_KEYWORD_RETRIES},
    {"END", LB_KEYWORD_END},
    {"DEFINE", LB_KEYWORD_DEFINE},
    {"REDEFINE", LB_KEYWORD_DEFINE},
};

static void free_keyword(void *data)
{
    LbKeyword *keyword = data;
    g_free(keyword->name);
    g_free(keyword->text);
    g_free(keyword);
}

static void add_keyword(LbKeywords *keywords, const char *name, LbKeywordRole role)
{
    LbKeyword keyword = {g_strdup(name),
                         g_strconcat(name, role == LB_KEYWORD_END ? "." : ":", NULL), role};
    g_ptr_array_add(keywords->all, g_memdup2(&keyword, sizeof keyword));
    if (!strchr(keywords->initials->str, *name))
        g_string_append_c(keywords->initials, *name);
}

LbKeywords *lb_keywords_new(const LbConfig *config)
{
    LbKeywords *keywords = g_new(LbKeywords, 1);
    *keywords = (LbKeywords){g_ptr_array_new_with_free_func(free_keyword), g_string_new(NULL)};
    for (size_t i = 0; i < G_N_ELEMENTS(lit_keywords); i++)
        add_keyword(keywords, lit_keywords[i].name, lit_keywords[i].role);
    g_auto(GStrv) conditional = lb_text_split(lb_convention(config, "conditional-run"), ";,: ");
    LB_EACH_STRING (name, conditional)
        add_keyword(keywords, name, LB_KEYWORD_RUN_IF);
    g_autoptr(GPtrArray) minimums = lb_config_sections(config, "driver-minimum");
    LB_EACH (const LbSection, minimum, minimums)
        add_keyword(keywords, minimum->name, LB_KEYWORD_DRIVER);
    return keywords;
}

void lb_keywords_free(LbKeywords *keywords)
{
    g_ptr_array_unref(keywords->all);
    g_string_free(keywords->initials, true);
    g_free(keywords);
}

const LbKeyword *lb_find_keyword(const LbKeywords *keywords, const char *line, const char **at)
{
    for (const char *start = line; (start = strpbrk(start, keywords->initials->str)); start++) {
        LB_EACH (const LbKeyword, keyword, keywords->all) {
            if (!lb_text_after(start, keyword->text))
                continue;
            if (at)
                *at = start;
            return keyword;
        }
    }
    return NULL;
}

bool lb_keyword_is_condition(const LbKeyword *keyword)
{
    return keyword &&
           (keyword->role == LB_KEYWORD_EXPRESSIONS || keyword->role == LB_KEYWORD_DRIVER);
}
