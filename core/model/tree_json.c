/* Stored trees outlive a release, so a key keeps its name and its meaning. Of a test and a
 * directive, only what is not empty, false or unknown is written. */
#include "core/model/tree_json.h"

#include "core/base/json.h"

static const char *const programs[] = {NULL, "run", "built", "none"};
static const char *const suspect_kinds[] = {
    [LB_SUSPECT_OBEYED] = "obeyed", [LB_SUSPECT_IGNORED] = "ignored",
    [LB_SUSPECT_ENDS] = "ends",     [LB_SUSPECT_UNDEFINED] = "undefined",
    [LB_SUSPECT_PARKED] = "parked",
};

static void write_text(json_t *object, const char *key, const char *text)
{
    if (text)
        lb_json_set_text(object, key, text);
}

static void write_flag(json_t *object, const char *key, bool flag)
{
    if (flag)
        lb_json_set_flag(object, key, true);
}

static json_t *write_directive(const LbDirective *directive)
{
    json_t *object = json_pack("{s:s, s:s, s:i}", "directive", directive->keyword, "expression",
                               directive->expression, "line", directive->line);
    write_text(object, "file", directive->file);
    write_text(object, "reason", directive->reason);
    write_text(object, "tracker", directive->tracker);
    write_flag(object, "uncertain", directive->uncertain);
    write_flag(object, "intended", directive->intended);
    write_flag(object, "bad_tracker", directive->bad_tracker);
    if (directive->since)
        lb_json_set_int(object, "since", directive->since);
    return object;
}

json_t *lb_guard_json(const LbGuard *guard)
{
    return json_pack("{s:s, s:s, s:i}", "feature", guard->feature, "file", guard->file, "line",
                     guard->line);
}

static json_t *write_test(const LbTreeTest *test)
{
    json_t *object = json_object();
    LB_EACH (const LbDirective, directive, test->directives)
        json_array_append_new(lb_json_list(object, "directives"), write_directive(directive));
    LB_EACH (const LbLocalFeature, feature, test->features)
        lb_json_set_flag(lb_json_child(object, feature->removed ? "removed_features" : "features"),
                         feature->name, feature->certain);
    LB_EACH (const LbGuard, guard, test->guards)
        json_array_append_new(lb_json_list(object, "guards"), lb_guard_json(guard));
    LB_EACH (const LbSuspect, suspect, test->suspects)
        json_array_append_new(lb_json_list(object, "suspects"),
                              json_pack("{s:s, s:s, s:i, s:s}", "kind",
                                        suspect_kinds[suspect->kind], "word", suspect->word, "line",
                                        suspect->line, "text", suspect->text));
    if (test->includes)
        json_object_set_new(object, "includes", lb_strings_json(test->includes));
    write_text(object, "runs_if", test->runs_if);
    write_text(object, "config_digest", test->config_digest);
    write_text(object, "program", programs[test->program]);
    write_text(object, "error", test->error);
    if (test->error)
        lb_json_set_int(object, "error_line", test->error_line);
    write_flag(object, "no_run", test->no_run);
    write_flag(object, "optional", test->optional);
    write_flag(object, "stray", test->stray);
    return object;
}

static json_t *write_vocabulary(const LbTreeWords *words)
{
    json_t *object =
        json_pack("{s:o, s:o, s:o}", "defined", lb_strings_json(words->defined), "prefixes",
                  lb_strings_json(words->prefixes), "mentioned", lb_strings_json(words->mentioned));
    write_flag(object, "computed", words->computed);
    return object;
}

static json_t *write_tree(const LbTree *tree)
{
    json_t *object = json_pack("{s:b, s:b, s:o}", "configured", tree->configured, "whole",
                               tree->whole, "vocabulary", write_vocabulary(&tree->vocabulary));
    lb_json_set_text(object, "key", tree->key);
    lb_json_set_text(object, "suite", tree->suite);
    lb_json_set_text(object, "root", tree->root);
    if (tree->git_history != LB_GIT_UNREAD)
        lb_json_set_flag(object, "has_history", tree->git_history == LB_GIT_COMPLETE);
    LB_EACH (const LbRename, rename, tree->renames)
        json_array_append_new(lb_json_list(object, "renames"),
                              json_pack("[ss]", rename->from, rename->to));
    LB_EACH (const LbCommit, commit, tree->commits)
        json_array_append_new(lb_json_list(object, "commits"),
                              json_pack("[ssso]", commit->hash, commit->author, commit->subject,
                                        lb_strings_json(commit->files)));
    write_text(object, "git_folder", tree->git_folder);
    const LbCodeowners *owners = tree->codeowners;
    if (owners)
        json_object_set_new(object, "codeowners",
                            json_pack("{s:s, s:s, s:b}", "text", owners->text, "folder",
                                      owners->folder, "gitlab", owners->gitlab));
    json_t *tests = lb_json_child(object, "tests");
    LB_EACH (const LbTreeTest, test, tree->tests)
        json_object_set_new(tests, test->path, write_test(test));
    return object;
}

char *lb_tree_to_text(const LbTree *tree)
{
    json_auto_t *object = write_tree(tree);
    return lb_json_dump(object);
}

static const char *text_or(const json_t *object, const char *key, const char *otherwise)
{
    const char *text = lb_json_text(object, key);
    return text ? text : otherwise;
}

static int read_line(const json_t *object, const char *key)
{
    int64_t line = lb_json_int(object, key);
    return line > 0 && line <= G_MAXINT ? (int)line : 0;
}

static void read_strings(LbStrings *strings, const json_t *array)
{
    LB_EACH_JSON (item, array)
        lb_strings_add(strings, json_string_value(item));
}

static void read_directive(LbTreeTest *test, const json_t *object)
{
    const char *keyword = lb_json_text(object, "directive");
    const char *expression = lb_json_text(object, "expression");
    if (!keyword || !expression)
        return;
    LbDirective *directive = lb_directive_new(keyword, expression, read_line(object, "line"));
    directive->file = g_strdup(lb_json_text(object, "file"));
    directive->reason = g_strdup(lb_json_text(object, "reason"));
    directive->tracker = g_strdup(lb_json_text(object, "tracker"));
    directive->since = MAX(lb_json_int(object, "since"), 0);
    directive->uncertain = lb_json_flag(object, "uncertain");
    directive->intended = lb_json_flag(object, "intended");
    directive->bad_tracker = lb_json_flag(object, "bad_tracker");
    lb_test_add_directive(test, directive);
}

static void read_suspect(LbTreeTest *test, const json_t *object)
{
    const char *word = lb_json_text(object, "word");
    for (size_t kind = 0; word && kind < G_N_ELEMENTS(suspect_kinds); kind++)
        if (lb_same(lb_json_text(object, "kind"), suspect_kinds[kind]))
            lb_test_add_suspect(test, (LbSuspectKind)kind, word, read_line(object, "line"),
                                text_or(object, "text", ""));
}

static void read_test(LbTreeTest *test, const json_t *object)
{
    LB_EACH_JSON (directive, json_object_get(object, "directives"))
        read_directive(test, directive);
    const char *name;
    json_t *certain;
    json_object_foreach (json_object_get(object, "features"), name, certain)
        lb_test_add_feature(test, name, json_is_true(certain), false);
    json_object_foreach (json_object_get(object, "removed_features"), name, certain)
        lb_test_add_feature(test, name, json_is_true(certain), true);
    test->config_digest = g_strdup(lb_json_text(object, "config_digest"));
    LB_EACH_JSON (guard, json_object_get(object, "guards"))
        if (lb_json_text(guard, "feature"))
            lb_test_add_guard(test, lb_json_text(guard, "feature"),
                              text_or(guard, "file", test->path), read_line(guard, "line"));
    LB_EACH_JSON (suspect, json_object_get(object, "suspects"))
        read_suspect(test, suspect);
    LB_EACH_JSON (path, json_object_get(object, "includes"))
        if (json_is_string(path))
            lb_test_add_include(test, json_string_value(path));
    test->runs_if = g_strdup(lb_json_text(object, "runs_if"));
    test->error = g_strdup(lb_json_text(object, "error"));
    test->error_line = read_line(object, "error_line");
    for (LbProgram program = 0; program < G_N_ELEMENTS(programs); program++)
        if (lb_same(programs[program], lb_json_text(object, "program")))
            test->program = program;
    test->no_run = lb_json_flag(object, "no_run");
    test->optional = lb_json_flag(object, "optional");
    test->stray = lb_json_flag(object, "stray");
}

static void read_vocabulary(LbTreeWords *words, const json_t *object)
{
    read_strings(words->defined, json_object_get(object, "defined"));
    read_strings(words->prefixes, json_object_get(object, "prefixes"));
    read_strings(words->mentioned, json_object_get(object, "mentioned"));
    words->computed = lb_json_flag(object, "computed");
}

static void read_commit(LbTree *tree, json_t *array)
{
    const char *hash, *author, *subject;
    json_t *files;
    if (json_unpack(array, "[ssso]", &hash, &author, &subject, &files) == 0)
        read_strings(lb_tree_add_commit(tree, hash, author, subject)->files, files);
}

static void read_git_history(LbTree *tree, const json_t *object)
{
    tree->git_folder = g_strdup(lb_json_text(object, "git_folder"));
    LB_EACH_JSON (commit, json_object_get(object, "commits"))
        read_commit(tree, commit);
    const json_t *complete = json_object_get(object, "has_history");
    if (json_is_boolean(complete))
        tree->git_history = json_is_true(complete) ? LB_GIT_COMPLETE : LB_GIT_PARTIAL;
    LB_EACH_JSON (rename, json_object_get(object, "renames")) {
        const char *from = json_string_value(json_array_get(rename, 0));
        const char *to = json_string_value(json_array_get(rename, 1));
        if (from && to)
            lb_tree_add_rename(tree, from, to);
    }
}

LbTree *lb_tree_from_json(const json_t *object)
{
    LbTree *tree = lb_tree_new(text_or(object, "key", ""), text_or(object, "root", ""));
    tree->suite = g_strdup(lb_json_text(object, "suite"));
    tree->configured = lb_json_flag(object, "configured");
    tree->whole = lb_json_flag(object, "whole");
    read_vocabulary(&tree->vocabulary, json_object_get(object, "vocabulary"));
    read_git_history(tree, object);
    const json_t *owners = json_object_get(object, "codeowners");
    if (lb_json_text(owners, "text"))
        tree->codeowners =
            lb_codeowners_new(lb_json_text(owners, "text"), text_or(owners, "folder", ""),
                              lb_json_flag(owners, "gitlab"));
    const char *path;
    json_t *entry;
    json_object_foreach (json_object_get(object, "tests"), path, entry) {
        LbTreeTest *test = json_is_object(entry) ? lb_tree_add_test(tree, path) : NULL;
        if (test)
            read_test(test, entry);
    }
    lb_tree_link_includes(tree);
    return tree;
}

LbTree *lb_tree_from_text(const char *text)
{
    json_auto_t *object = text ? json_loads(text, 0, NULL) : NULL;
    return lb_tree_from_json(object);
}
