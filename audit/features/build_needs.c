#include "audit/features/build_needs.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/expr/solve.h"
#include "core/model/skip_reason.h"
#include "core/model/test_name.h"

typedef struct {
    const LbConfig *config;
    json_t *by_feature;
    json_t *by_requirement; /* the features of each text, worked out once */
} Needs;

static void add_requirement(const Needs *needs, const char *test, const char *expressions)
{
    if (!json_object_get(needs->by_requirement, expressions)) {
        json_t *features = lb_json_list(needs->by_requirement, expressions);
        g_auto(GStrv) items = lb_text_split(expressions, ",");
        LB_EACH_STRING (item, items) {
            g_autoptr(LbExpr) expr = lb_expr_parse(item, NULL);
            g_autoptr(GPtrArray) names = expr ? lb_needed_features(expr) : NULL;
            LB_EACH (const char, name, names)
                if (!lb_convention_finds(needs->config, "sentinel", name))
                    lb_json_add_text(features, name);
        }
    }
    LB_EACH_JSON (feature, json_object_get(needs->by_requirement, expressions))
        lb_json_add_text(lb_json_list(needs->by_feature, json_string_value(feature)), test);
}

static void add_tree(const Needs *needs, const json_t *tree)
{
    const char *path;
    json_t *test;
    json_object_foreach (json_object_get(tree, "tests"), path, test) {
        g_autofree char *name =
            g_strconcat(lb_json_text(tree, "key"), LB_NAME_SEPARATOR, path, NULL);
        LB_EACH_JSON (directive, json_object_get(test, "directives"))
            if (lb_same(lb_json_text(directive, "directive"), "REQUIRES") &&
                !lb_json_flag(directive, "uncertain"))
                add_requirement(needs, name, lb_json_text(directive, "expression"));
    }
}

json_t *lb_build_needs(LbStore *store, const LbConfig *config, const LbBuild *build,
                       const json_t *trees)
{
    json_auto_t *by_requirement = json_object();
    Needs needs = {config, json_object(), by_requirement};
    LB_EACH (const LbRun, run, build->runs) {
        g_autoptr(GArray) rows = lb_store_rows(store, run);
        for (size_t i = 0; i < rows->len; i++) {
            const LbRow *row = lb_row_at(rows, i);
            const char *expressions = NULL;
            if (row->status == LB_UNSUPPORTED &&
                lb_skip_reason_read(lb_store_text(store, row->reason), &expressions) !=
                    LB_SKIP_UNSUPPORTED &&
                expressions)
                add_requirement(&needs, lb_store_test_names(store)->pdata[row->test], expressions);
        }
    }
    LB_EACH_JSON (tree, trees)
        add_tree(&needs, tree);
    const char *feature;
    json_t *tests;
    json_object_foreach (needs.by_feature, feature, tests)
        lb_json_sort_texts(tests);
    return needs.by_feature;
}
