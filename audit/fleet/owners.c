#include "audit/fleet/owners.h"

#include "core/model/test_name.h"

LbStrings *lb_owners_of(const LbHistory *history, uint32_t test)
{
    const LbTree *tree = lb_history_tree_of(history, test);
    if (!tree || !tree->codeowners)
        return lb_strings_new();
    return lb_codeowners_of(tree->codeowners, lb_name_path(lb_history_name(history, test)));
}

static bool have_owner(const LbStrings *owners, const char *wanted)
{
    wanted += strspn(wanted, "@");
    LB_EACH (const char, owner, owners)
        if (g_ascii_strcasecmp(owner + strspn(owner, "@"), wanted) == 0)
            return true;
    return false;
}

static bool check_known(const LbHistory *history, const LbStrings *owners, GError **error)
{
    g_autoptr(LbStrings) everyone = lb_strings_new();
    LB_EACH (const LbTree, tree, history->trees)
        LB_EACH (const char, owner, tree->codeowners ? tree->codeowners->everyone : NULL)
            lb_strings_add(everyone, owner);
    lb_strings_sort(everyone);
    if (!everyone->len)
        return lb_fail(error, "no owners are known: %s",
                       history->trees->len
                           ? "the test tree came without a CODEOWNERS file that names any"
                           : "they come from the CODEOWNERS of the test tree (--tests DIR)");
    LB_EACH (const char, wanted, owners) {
        if (have_owner(everyone, wanted))
            continue;
        g_autoptr(LbStrings) alike = lb_strings_new();
        LB_EACH (const char, owner, everyone)
            if (strcasestr(owner, wanted + strspn(wanted, "@")))
                lb_strings_add(alike, owner);
        g_autofree char *names = lb_strings_join(alike->len ? alike : everyone, ", ", 12);
        return lb_fail(error, "CODEOWNERS has no owner '%s'; %s: %s", wanted,
                       alike->len ? "did you mean" : "it has", names);
    }
    return true;
}

bool *lb_tests_owned_by(const LbHistory *history, const LbStrings *owners, GError **error)
{
    if (!check_known(history, owners, error))
        return NULL;
    bool *owned = g_new0(bool, history->test_count);
    for (uint32_t test = 1; test < history->test_count; test++) {
        g_autoptr(LbStrings) own = lb_owners_of(history, test);
        LB_EACH (const char, wanted, owners)
            owned[test] |= have_owner(own, wanted);
    }
    return owned;
}
