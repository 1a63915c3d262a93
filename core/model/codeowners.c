#include "core/model/codeowners.h"

#include "core/base/text.h"

#include <fnmatch.h>

#define ANY_FOLDERS "**"

typedef struct {
    guint position, section;
    bool excludes;
    LbStrings *parts; /* a glob for each name in the path, or ANY_FOLDERS */
    LbStrings *owners;
} Rule;

typedef struct {
    LbCodeowners *codeowners;
    GHashTable *sections; /* their numbers, by folded name */
    guint section;
    LbStrings *default_owners;
} Reader;

static void free_rule(void *data)
{
    Rule *rule = data;
    g_ptr_array_unref(rule->parts);
    g_ptr_array_unref(rule->owners);
    g_free(rule);
}

/* The groups are the section's name and what follows it. */
static const GRegex *heading(void)
{
    static GRegex *regex;
    return lb_regex(&regex, "(?m)^[ \\t]*+\\^?\\[([^\\]\\n]++)\\](?:\\[ *\\d* *\\])?(\\s.*|$)");
}

bool lb_codeowners_have_sections(const char *text)
{
    return g_regex_match(heading(), text, 0, NULL);
}

static LbStrings *read_owners(const Reader *reader, const char *text)
{
    LbStrings *owners = lb_strings_new();
    g_autofree char *uncommented = g_strndup(text, strcspn(text, "#"));
    g_auto(GStrv) words = lb_text_split(uncommented, " \t,");
    LB_EACH_STRING (word, words) {
        const char *at = strchr(word, '@');
        if (!at || !at[1])
            continue;
        lb_strings_add(owners, word);
        lb_strings_add(reader->codeowners->everyone, word);
    }
    return owners;
}

static void start_section(Reader *reader, const char *name, const char *owners)
{
    g_autofree char *folded = g_strstrip(g_utf8_casefold(name, -1));
    if (!g_hash_table_contains(reader->sections, folded))
        g_hash_table_insert(reader->sections, g_strdup(folded),
                            GUINT_TO_POINTER(g_hash_table_size(reader->sections) + 1));
    reader->section = GPOINTER_TO_UINT(g_hash_table_lookup(reader->sections, folded));
    g_ptr_array_unref(reader->default_owners);
    reader->default_owners = read_owners(reader, owners);
}

static LbStrings *read_pattern(const char *pattern, bool gitlab)
{
    LbStrings *parts = lb_strings_new();
    const char *slash = strchr(pattern, '/');
    /* On GitHub, as in .gitignore, a slash in the middle also ties a pattern to the root. */
    bool from_root = slash == pattern || (!gitlab && slash && slash[1]);
    if (!from_root)
        lb_strings_add(parts, ANY_FOLDERS);
    g_auto(GStrv) names = g_strsplit(pattern, "/", -1);
    LB_EACH_STRING (name, names)
        if (*name)
            g_ptr_array_add(parts, gitlab ? g_strdup(name) : lb_text_replace(name, "[", "\\["));
    if (g_str_has_suffix(pattern, "/") || g_str_has_suffix(pattern, "/" ANY_FOLDERS))
        lb_strings_add(parts, "*");
    /* A folder stands for all that is below it, but "docs/" and a star only for its own files. */
    if (!g_str_has_suffix(pattern, "/*"))
        lb_strings_add(parts, ANY_FOLDERS);
    return parts;
}

static void index_rule(LbCodeowners *codeowners, Rule *rule)
{
    const char *name = "";
    LB_EACH (const char, part, rule->parts)
        if (!strpbrk(part, "*?[\\"))
            name = part;
    g_ptr_array_add(lb_array_named(codeowners->by_name, name, NULL), rule);
    g_ptr_array_add(codeowners->rules, rule);
}

static void read_rule(const Reader *reader, const char *line)
{
    LbCodeowners *codeowners = reader->codeowners;
    bool excludes = *line == '!';
    if (excludes && !codeowners->gitlab)
        return;
    const char *start = line + excludes, *end = start;
    while (*end && !g_ascii_isspace(*end))
        end += *end == '\\' && end[1] ? 2 : 1;
    if (end == start)
        return;
    g_autofree char *pattern = g_strndup(start, (size_t)(end - start));
    g_autoptr(LbStrings) owners = read_owners(reader, end);
    Rule rule = {codeowners->rules->len, reader->section, excludes,
                 read_pattern(pattern, codeowners->gitlab),
                 g_ptr_array_ref(owners->len ? owners : reader->default_owners)};
    index_rule(codeowners, g_memdup2(&rule, sizeof rule));
}

LbCodeowners *lb_codeowners_new(const char *text, const char *folder, bool gitlab)
{
    LbCodeowners *codeowners = g_new(LbCodeowners, 1);
    *codeowners = (LbCodeowners){.text = g_strdup(text),
                                 .folder = g_strdup(folder),
                                 .gitlab = gitlab,
                                 .everyone = lb_strings_new(),
                                 .rules = g_ptr_array_new_with_free_func(free_rule),
                                 .by_name = lb_table_new((GDestroyNotify)g_ptr_array_unref)};
    g_autoptr(GHashTable) sections = lb_table_new(NULL);
    Reader reader = {codeowners, sections, 0, lb_strings_new()};
    g_auto(GStrv) lines = lb_text_split(text, "\r\n");
    LB_EACH_STRING (line, lines) {
        g_auto(GStrv) section = lb_regex_groups(heading(), line);
        if (section && gitlab)
            start_section(&reader, section[1], section[2]);
        else if (!section && *line != '#')
            read_rule(&reader, line);
    }
    g_ptr_array_unref(reader.default_owners);
    lb_strings_sort(codeowners->everyone);
    return codeowners;
}

void lb_codeowners_free(LbCodeowners *codeowners)
{
    g_free(codeowners->text);
    g_free(codeowners->folder);
    g_ptr_array_unref(codeowners->everyone);
    g_hash_table_unref(codeowners->by_name);
    g_ptr_array_unref(codeowners->rules);
    g_free(codeowners);
}

/* Only the last ANY_FOLDERS is ever given more names, so no pattern takes exponential time. */
static bool matches(const LbStrings *parts, char *const *names)
{
    size_t at = 0, after_any = 0;
    char *const *resume = NULL;
    while (*names) {
        const char *part = lb_array_at(parts, at);
        if (lb_same(part, ANY_FOLDERS)) {
            after_any = ++at;
            resume = names;
        } else if (part && fnmatch(part, *names, 0) == 0) {
            at++;
            names++;
        } else if (resume) {
            at = after_any;
            names = ++resume;
        } else {
            return false;
        }
    }
    while (lb_same(lb_array_at(parts, at), ANY_FOLDERS))
        at++;
    return at == parts->len;
}

static void add_matches(GPtrArray *found, const LbCodeowners *codeowners, const char *name,
                        char *const *names)
{
    LB_EACH (Rule, rule, g_hash_table_lookup(codeowners->by_name, name))
        if (matches(rule->parts, names))
            g_ptr_array_add(found, rule);
}

/* By section, and the rule that decides it last. No later rule undoes an exclusion. */
static int compare_rules(const void *a, const void *b)
{
    const Rule *left = *(Rule *const *)a, *right = *(Rule *const *)b;
    if (left->section != right->section)
        return LB_ORDER(left->section, right->section);
    if (left->excludes != right->excludes)
        return LB_ORDER(left->excludes, right->excludes);
    return LB_ORDER(left->position, right->position);
}

LbStrings *lb_codeowners_of(const LbCodeowners *codeowners, const char *path)
{
    g_autofree char *from_root = g_build_filename(codeowners->folder, path, NULL);
    g_auto(GStrv) names = lb_text_split(from_root, "/");
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    add_matches(found, codeowners, "", names);
    LB_EACH_STRING (name, names)
        add_matches(found, codeowners, name, names);
    g_ptr_array_sort(found, compare_rules);
    LbStrings *owners = lb_strings_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    size_t position = 0;
    LB_EACH (const Rule, rule, found) {
        const Rule *next = lb_array_at(found, ++position);
        if (rule->excludes || (next && next->section == rule->section))
            continue;
        LB_EACH (char, owner, rule->owners)
            if (g_hash_table_add(seen, owner))
                lb_strings_add(owners, owner);
    }
    return owners;
}
