#include "core/model/signature.h"

#include "core/base/text.h"

/* What a mask's first branch matches is passed over. */
#define KEEP(pattern) "(?:" pattern ")(*SKIP)(*FAIL)|"

#define SOURCE_SUFFIX "(?:c|cc|cpp|cxx|cu|cuh|hip|cl|h|hpp|inc|ll|mlir|f90|py|rs|java|test)"
#define PRODUCT_SUFFIX "(?:o|obj|out|exe|tmp|bc|spv|txt|log|json|script)"

#define ERROR_CODE                                                                                 \
    "(?i:(?<!max |maximum |relative |absolute |ulp |total )"                                       \
    "\\b(?:err(?:or|no)?|(?:err(?:or)?|exit|ret(?:urn)?)?_?code|status|signal|returns|hresult|"    \
    "(?:vk|cu|ze_|ur_)result(?:_t)?|failed with)[ "                                                \
    ":=(#]{1,4})(?:0x[0-9a-fA-F]{1,8}|-?\\d{1,10})\\b"                                             \
    "(?=$|[,;:)(\\]]|\\.(?!\\d)| [(\\[-]| (?:at|in|from|on|while|when|for)\\b)|"                   \
    "\\(0x[8CE][0-9A-F]{7}\\)|\\bVUID-[\\w-]++|"                                                   \
    "\\b(?:cl|cu|cuda|hip|ur|vk|ze)[A-Z]\\w*(?:\\(\\))? (?:failed|returned)[ "                     \
    ":(]{1,2}(?:-\\d{1,10}|0x[0-9a-fA-F]{8})\\)?\\.?$"

static const struct {
    const char *pattern, *replacement;
} masks[] = {
    /* Who printed it, when and where. */
    {"^(?:\\[?(?:\\d{4}-\\d\\d-\\d\\d[T ])?\\d\\d:\\d\\d:\\d\\d[.,\\d]*Z?\\]? +|\\[[\\d.: ]+\\] *|"
     "=+\\d*=+ *|\\S+?(?::\\d+){1,2}: +|\\S+\\(\\d+(?:,\\d+)?\\) ?: +|"
     "(?:\\S*[/\\\\]\\S*|\\S+\\.(?:out|exe|tmp)): +|what\\(\\): +|"
     "subtests? '.*?(?:'|more) failed: +|[\\w /]+ \\(SIG[A-Z]+\\): +|crashed: +|"
     "(?i:(?:caught|unexpected|unhandled) (?:an? )?(?:\\w+ ){0,2}exception|"
     "(?:sycl )?exception(?: caught)?): +)++(?=\\S)",
     ""},
    /* A header or library that is missing is named like a symbol. */
    {KEEP("fatal error(?: C1083: Cannot open include file)?: '?\\w[\\w./+-]*+") //
     "(?<![\\w.+~-])(?:(?:[A-Za-z]:)?(?:[\\w.+~-]*+[/\\\\])++(?=(lib[\\w+-]+\\.so)?)"
     "(?(1)|[\\w.+~-]++)|[\\w+-]++(?:\\.[\\w+-]++)*?\\.(?:" SOURCE_SUFFIX "|" PRODUCT_SUFFIX
     ")\\b(?![(.]\\D))",
     "PATH"},
    {"\\b\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:[\\d.]+Z?|(?<=thread )T\\d+|"
     "(?:(?<=Which is: )|(?<=Actual: ))\"[^\"]*\"|(?<=with expansion: ).*",
     "N"},
    /* Dates in words, UUIDs, the nodes of LLVM's selection graph, and sizes in any unit. */
    {"\\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? [A-Z][a-z]{2} +\\d\\d? \\d\\d:\\d\\d:\\d\\d|"
     "\\b[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}\\b|"
     "(?<=[ (])t\\d+(?=[:,)]|$)|(?<![\\w.])\\d[\\d.]* ?(?:[KMGT]i?B|bytes)\\b",
     "N"},
    /* Digits inside a word, as in fp64 or sm_80, are part of the cause. */
    {KEEP(ERROR_CODE) //
     "-?\\b0x[0-9a-fA-F]+\\b|\\b(?=[a-f]*\\d)[0-9a-f]{8,}\\b|\\b(?=[A-F]*\\d)[0-9A-F]{16}\\b|"
     "\\(nil\\)|(?<![\\w.])[-+]?(?:\\d+(?:\\.\\d+)*(?:[eE][-+]?\\d+)?|(?i:nan|inf)\\b)",
     "N"},
    {"\\bN(?:,? N\\b)++", "N"},
};

char *lb_error_signature(const char *line)
{
    static GRegex *compiled[G_N_ELEMENTS(masks)];
    char *signature = g_strdup(line);
    for (size_t i = 0; i < G_N_ELEMENTS(masks); i++) {
        char *masked = g_regex_replace_literal(lb_regex(&compiled[i], masks[i].pattern), signature,
                                               -1, 0, masks[i].replacement, 0, NULL);
        if (masked) {
            g_free(signature);
            signature = masked;
        }
    }
    return signature;
}

#define NAMED_STATUS "[\\w /+-]{1,40} \\((?:SIG[A-Z]+|0x[0-9A-F]{8})\\)$"
#define BARE_SIGNAL                                                                                \
    "segmentation fault|(?:exception: )?segfault|(?:subprocess |child "                            \
    ")?(?:aborted|killed|terminated)|bus error|"                                                   \
    "illegal(?: instruction)?|floating.point exception|numerical|trace/breakpoint trap|SIG[A-Z]+"
#define BARE_STATUS                                                                                \
    "(?:exited|failed|returned|terminated|killed)?(?: with| by)?(?: a)? ?(?:non-?zero )?"          \
    "(?:exit|return|error)? ?(?:code|status|value|signal)?[ :=]*-?\\d*"
#define STOCK_WORD                                                                                 \
    "fail(?:ed|ures?|s)?|errors?|crash(?:ed)?|exception|abort|time ?out|timed out|incomplete|"     \
    "warned|never finished|aborted the run|(?:the )?\\w+ ended in this (?:test|case)|"             \
    "unknown(?: error| failure)?|(?:assertion|check|verification|validation) fail(?:ed|ure)"

bool lb_cause_has_words(const char *reason)
{
    static GRegex *bare;
    lb_regex(&bare,
             "^(?:Exit Code: |Timeout: |Reached timeout|" LB_CAUSE_UNSAID "$|" NAMED_STATUS
             ")|(?i)^\\W*+(?:(?:the |some (?:or all of the )?|\\d+ )?(?:sub)?(?:test ?(?:case)?s?|"
             "process|command|program|result|status)\\W++(?:has |have |was )?)?(?:" STOCK_WORD
             "|" BARE_SIGNAL "|" BARE_STATUS ")(?: \\(core dumped\\)| after [\\d.]+ ?\\w+|"
             "\\W+see .*| ?\\([\\d.]+ ?m?s\\))?\\W*$");
    return lb_filled(reason) && !g_regex_match(bare, reason, 0, NULL);
}
