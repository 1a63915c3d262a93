#include "core/model/directive.h"

static LbDirectiveKind kind_of(const char *keyword)
{
    static const char *const keywords[] = {
        [LB_DIRECTIVE_REQUIRES] = "REQUIRES",
        [LB_DIRECTIVE_UNSUPPORTED] = "UNSUPPORTED",
        [LB_DIRECTIVE_FOLDER_GATE] = LB_FOLDER_GATE,
        [LB_DIRECTIVE_XFAIL] = "XFAIL",
        [LB_DIRECTIVE_RUN_CONDITION] = LB_RUN_CONDITION,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++)
        if (lb_same(keyword, keywords[i]))
            return (LbDirectiveKind)i;
    return LB_DIRECTIVE_DRIVER;
}

LbDirective *lb_directive_new(const char *keyword, const char *expression, int line)
{
    LbDirective *directive = g_new(LbDirective, 1);
    *directive = (LbDirective){.kind = kind_of(keyword),
                               .line = line,
                               .keyword = g_strdup(keyword),
                               .expression = g_strdup(expression)};
    return directive;
}

LbDirective *lb_directive_copy(const LbDirective *directive)
{
    LbDirective *copy = g_memdup2(directive, sizeof *directive);
    copy->keyword = g_strdup(directive->keyword);
    copy->expression = g_strdup(directive->expression);
    copy->file = g_strdup(directive->file);
    copy->reason = g_strdup(directive->reason);
    copy->tracker = g_strdup(directive->tracker);
    return copy;
}

void lb_directive_free(LbDirective *directive)
{
    g_free(directive->keyword);
    g_free(directive->expression);
    g_free(directive->file);
    g_free(directive->reason);
    g_free(directive->tracker);
    g_free(directive);
}
