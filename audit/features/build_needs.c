#include "audit/features/build_needs.h"

#include "audit/features/needs.h"
#include "core/base/strings.h"
#include "core/base/text.h"
#include "core/model/skip_reason.h"
#include "core/model/test_name.h"
#include "store/trees.h"

typedef struct {
    const LbConfig *config;
    GHashTable *by_feature;
    GHashTable *by_requirement; /* the features of each text, worked out once */
} Needs;

static const LbStrings *features_of(const Needs *needs, const char *expressions)
{
    LbStrings *features = g_hash_table_lookup(needs->by_requirement, expressions);
    if (features)
        return features;
    features = lb_array_named(needs->by_requirement, expressions, g_free);
    g_auto(GStrv) items = lb_text_split(expressions, ",");
    LB_EACH_STRING (item, items) {
        g_autoptr(LbExpr) expr = lb_expr_parse(item, NULL);
        g_autoptr(GPtrArray) names = expr ? lb_required_features(needs->config, expr) : NULL;
        LB_EACH (const char, name, names)
            lb_strings_add(features, name);
    }
    return features;
}

static void add_requirement(const Needs *needs, const char *test, const char *expressions)
{
    const LbStrings *features = features_of(needs, expressions);
    LB_EACH (const char, feature, features)
        lb_strings_add(lb_array_named(needs->by_feature, feature, g_free), test);
}

static void add_tree(const Needs *needs, const LbTree *tree)
{
    LB_EACH (const LbTreeTest, test, tree->tests) {
        g_autofree char *name = g_strconcat(tree->key, LB_NAME_SEPARATOR, test->path, NULL);
        LB_EACH (const LbDirective, directive, test->directives)
            if (directive->kind == LB_DIRECTIVE_REQUIRES && !directive->uncertain)
                add_requirement(needs, name, directive->expression);
    }
}

GHashTable *lb_build_needs(LbStore *store, const LbConfig *config, const LbBuild *build)
{
    g_autoptr(GHashTable) by_requirement = lb_table_new((GDestroyNotify)g_ptr_array_unref);
    Needs needs = {config, lb_table_new((GDestroyNotify)g_ptr_array_unref), by_requirement};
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
    g_autoptr(GPtrArray) trees = lb_store_trees(store, build);
    LB_EACH (const LbTree, tree, trees)
        add_tree(&needs, tree);
    g_autoptr(GPtrArray) features = lb_sorted_keys(needs.by_feature);
    LB_EACH (const char, feature, features)
        lb_strings_sort(lb_array_named(needs.by_feature, feature, g_free));
    return needs.by_feature;
}
