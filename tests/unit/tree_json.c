#include "core/model/tree_json.h"

static char *with_double_quotes(const char *text)
{
    return g_strdelimit(g_strdup(text), "'", '"');
}

static void test_every_stored_key_is_read_and_written_back(void)
{
    g_autofree char *stored = with_double_quotes(
        "{'codeowners':{'folder':'t','gitlab':true,'text':'* @a'},"
        "'commits':[['abc','me','Fix',['a']]],'configured':true,'git_folder':'t/',"
        "'has_history':false,'key':'S','renames':[['old','a']],'root':'t',"
        "'suite':null,'tests':{'a':{'directives':[{'directive':'XFAIL','expression':'hip',"
        "'file':'lit.local.cfg','intended':true,'line':2,'reason':'why','since':5,'tracker':'#12',"
        "'uncertain':true},{'directive':'NEEDS','expression':'1.2','line':3}],'error':'bad',"
        "'error_line':4,'features':{'x':true,'y':false},'guards':[{'feature':'f','file':'b',"
        "'line':6}],'includes':['b'],'no_run':true,'optional':true,'runs_if':'cpu','stray':true,"
        "'suspects':[{'kind':'parked','line':7,'text':'RUNx: y','word':'RUNx:'}]},'b':{}},"
        "'vocabulary':{'computed':true,'defined':['d'],'mentioned':['m'],'prefixes':['p']},"
        "'whole':true}");
    g_autoptr(LbTree) tree = lb_tree_from_text(stored);
    const LbTreeTest *test = lb_tree_find(tree, "a");
    const LbDirective *first = test->directives->pdata[0], *second = test->directives->pdata[1];
    g_assert_cmpint(first->kind, ==, LB_DIRECTIVE_XFAIL);
    g_assert_cmpint(second->kind, ==, LB_DIRECTIVE_DRIVER);
    g_assert_cmpint(tree->git_history, ==, LB_GIT_PARTIAL);
    g_assert_cmpstr(lb_array_at(lb_tree_find(tree, "b")->included_by, 0), ==, "a");
    g_autofree char *written = lb_tree_to_text(tree);
    g_assert_cmpstr(written, ==, stored);
}

static void test_what_is_unusable_is_left_out(void)
{
    g_autofree char *damaged = with_double_quotes(
        "{'key':1,'root':[],'has_history':'yes','renames':[['a'],3],'vocabulary':{'defined':[1]},"
        "'tests':{'gone':7,'a':{'directives':[{'directive':'XFAIL'},null],'features':[],"
        "'guards':[{},{'feature':'f','line':1e99}],'includes':['gone',1],'error':{},"
        "'suspects':[{'kind':'new','word':'w'},{'kind':'ends'}]}}}");
    g_autofree char *expected = with_double_quotes(
        "{'configured':false,'key':'','root':'','suite':null,'tests':{'a':{'guards':[{"
        "'feature':'f','file':'a','line':0}]}},'vocabulary':{'defined':[],'mentioned':[],"
        "'prefixes':[]},'whole':false}");
    g_autoptr(LbTree) tree = lb_tree_from_text(damaged);
    g_autofree char *written = lb_tree_to_text(tree);
    g_assert_cmpstr(written, ==, expected);
}

static void test_what_is_no_object_has_no_tests(void)
{
    static const char *const texts[] = {NULL, "", "[1]", "{\"tests\":{\"a\":{}"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(LbTree) tree = lb_tree_from_text(texts[i]);
        g_assert_cmpuint(tree->tests->len, ==, 0);
        g_assert_cmpstr(tree->key, ==, "");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tree/round-trip", test_every_stored_key_is_read_and_written_back);
    g_test_add_func("/tree/damaged", test_what_is_unusable_is_left_out);
    g_test_add_func("/tree/no-object", test_what_is_no_object_has_no_tests);
    return g_test_run();
}
