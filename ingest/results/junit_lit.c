#include "ingest/results/junit_lit.h"

#include "core/model/spellings.h"
#include "ingest/results/lit_gtest.h"

typedef struct {
    size_t claim;
    LbStatus status;
} AsLit;

/* lit's xunit has three outcomes; the texts tell some of the ten codes apart. */
static LbStatus lit_status(LbStatus status, const char *skip_message, const char *output)
{
    if (status == LB_UNSUPPORTED && lb_same(skip_message, "User interrupt"))
        return LB_SKIPPED;
    if (status == LB_UNSUPPORTED && lb_text_after(skip_message, "Test not selected"))
        return LB_EXCLUDED;
    if (status != LB_FAIL || !output)
        return status;
    const char *exit_code =
        lb_text_after(output, "Script:") ? strstr(output, "\nExit Code: ") : output;
    exit_code = exit_code ? lb_text_after(exit_code + (*exit_code == '\n'), "Exit Code: ") : NULL;
    if (exit_code && lb_text_after(strchrnul(exit_code, '\n'), "\nTimeout: Reached timeout"))
        return LB_TIMEOUT;
    if (lb_text_after(output, "Script(shard):") && strstr(output, "\n--\nReached timeout of "))
        return LB_TIMEOUT;
    if (lb_text_after(exit_code, "0\n") || lb_same(exit_code, "0"))
        return LB_XPASS;
    bool unparsed = lb_text_after(output, "Test has ") ||
                    strstr(output, " directive on test line ") ||
                    lb_text_after(output, "Exception during script execution");
    return !exit_code && unparsed ? LB_UNRESOLVED : LB_FAIL;
}

void lb_lit_suite_add(LbLitSuite *suite, const char *name, const LbJunitCase *test,
                      LbSource *source)
{
    size_t claim = source->claims->len - 1;
    const char *output = lb_output_text(&test->output);
    lb_lit_gtest_check_last(source, output);
    /* lit's classname is "Suite.folder", with no other dot. */
    const char *folder = lb_text_after(lb_text_after(test->class, name), ".");
    suite->cases++;
    if (!folder || !test->name)
        return;
    suite->is_other |= strchr(test->class, '.') != folder - 1 || strchr(folder, '.') ||
                       (suite->has_attributes && test->has_status);
    if (suite->is_other)
        return;
    suite->files += strchr(test->name, '.') && !strchr(test->name, ' ');
    AsLit read = {claim,
                  lit_status(lb_source_claim(source, claim)->status, test->skip_message, output)};
    if (!suite->as_lit)
        suite->as_lit = g_array_new(false, false, sizeof(AsLit));
    g_array_append_val(suite->as_lit, read);
}

size_t lb_lit_suite_end(LbLitSuite *suite, LbSource *source)
{
    g_autoptr(GArray) as_lit = g_steal_pointer(&suite->as_lit);
    bool is_lit = as_lit && !suite->is_other && (size_t)as_lit->len * 2 > suite->cases &&
                  (!suite->has_attributes || suite->files * 2 > suite->cases);
    *suite = (LbLitSuite){0};
    for (size_t i = 0; is_lit && i < as_lit->len; i++) {
        AsLit read = g_array_index(as_lit, AsLit, i);
        LbClaim *claim = lb_source_claim(source, read.claim);
        g_autofree char *name = lb_name_as_if_lit(claim->name);
        if (name)
            lb_source_rename(source, claim, name);
        claim->status = read.status;
    }
    return is_lit ? as_lit->len : 0;
}
