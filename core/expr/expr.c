#include "core/expr/expr.h"

#include "core/base/text.h"

enum { DEEPEST_NESTING = 100 };

typedef struct {
    const char *at;
    int depth;
    const char *problem;
} Parser;

void lb_expr_free(LbExpr *expr)
{
    if (!expr)
        return;
    g_free(expr->name);
    g_clear_pointer(&expr->pattern, g_regex_unref);
    g_clear_pointer(&expr->operands, g_ptr_array_unref);
    g_free(expr);
}

static LbExpr *reject(Parser *parser, const char *problem)
{
    if (!parser->problem)
        parser->problem = problem;
    return NULL;
}

static bool accept(Parser *parser, const char *token)
{
    while (g_ascii_isspace(*parser->at))
        parser->at++;
    if (strncmp(parser->at, token, strlen(token)) != 0)
        return false;
    parser->at += strlen(token);
    return true;
}

static LbExpr *combine(LbExprKind kind, LbExpr *first)
{
    LbExpr *expr = g_new0(LbExpr, 1);
    expr->kind = kind;
    expr->operands = g_ptr_array_new_with_free_func((GDestroyNotify)lb_expr_free);
    g_ptr_array_add(expr->operands, first);
    return expr;
}

static LbExpr *parse_atom(Parser *parser)
{
    const char *start = parser->at;
    g_autoptr(GString) regex = g_string_new("\\A");
    bool has_regex = false;
    for (;;) {
        const char *at = parser->at;
        const char *close = at[0] == '{' && at[1] == '{' && at[2] ? strstr(at + 3, "}}") : NULL;
        if (close) {
            g_string_append_printf(regex, "(?:%.*s)", (int)(close - at - 2), at + 2);
            parser->at = close + 2;
            has_regex = true;
        } else if (g_ascii_isalnum(*at) || (*at && strchr("-+=._", *at))) {
            if (!g_ascii_isalnum(*at))
                g_string_append_c(regex, '\\');
            g_string_append_c(regex, *parser->at++);
        } else {
            break;
        }
    }
    if (parser->at == start)
        return reject(parser, "expected '!', '(', '{{' or a feature");
    g_autoptr(LbExpr) atom = g_new0(LbExpr, 1);
    atom->name = g_strndup(start, (size_t)(parser->at - start));
    if (has_regex) {
        atom->pattern = g_regex_new(g_string_append(regex, "\\z")->str, LB_REGEX_FLAGS, 0, NULL);
        if (!atom->pattern)
            return reject(parser, "bad regular expression");
    }
    return g_steal_pointer(&atom);
}

static LbExpr *parse_chain(Parser *parser, LbExprKind kind);

static LbExpr *parse_operand(Parser *parser)
{
    if (++parser->depth > DEEPEST_NESTING)
        return reject(parser, "nested more than 100 deep");
    LbExpr *expr = NULL;
    if (accept(parser, "!")) {
        expr = parse_operand(parser);
        if (expr)
            expr = combine(LB_EXPR_NOT, expr);
    } else if (accept(parser, "(")) {
        expr = parse_chain(parser, LB_EXPR_OR);
        if (!accept(parser, ")"))
            reject(parser, "expected ')'");
    } else {
        expr = parse_atom(parser);
    }
    parser->depth--;
    return expr;
}

static LbExpr *parse_chain(Parser *parser, LbExprKind kind)
{
    LbExpr *chain = NULL;
    bool combined = false;
    do {
        LbExpr *next =
            kind == LB_EXPR_OR ? parse_chain(parser, LB_EXPR_AND) : parse_operand(parser);
        if (!next)
            break;
        if (!chain) {
            chain = next;
            continue;
        }
        if (!combined)
            chain = combine(kind, chain);
        combined = true;
        g_ptr_array_add(chain->operands, next);
    } while (!parser->problem && accept(parser, kind == LB_EXPR_OR ? "||" : "&&"));
    return chain;
}

LbExpr *lb_expr_parse(const char *text, GError **error)
{
    Parser parser = {.at = text};
    g_autoptr(LbExpr) expr = parse_chain(&parser, LB_EXPR_OR);
    if (accept(&parser, "") && *parser.at)
        reject(&parser, "expected '&&', '||' or the end");
    if (parser.problem) {
        lb_fail(error, "%s in '%s'", parser.problem, text);
        return NULL;
    }
    return g_steal_pointer(&expr);
}

static bool is_always_true(const LbExpr *atom)
{
    return atom->pattern ? g_regex_match(atom->pattern, "true", 0, NULL)
                         : lb_same(atom->name, "true");
}

LbTruth lb_expr_evaluate(const LbExpr *expr, LbAtomLookup lookup, const void *data)
{
    if (expr->kind == LB_EXPR_ATOM)
        return is_always_true(expr) ? LB_TRUE : lookup(expr, data);
    LbTruth result = lb_truth(expr->kind != LB_EXPR_OR);
    LB_EACH (const LbExpr, operand, expr->operands) {
        LbTruth value = lb_expr_evaluate(operand, lookup, data);
        result = expr->kind == LB_EXPR_OR ? MAX(result, value) : MIN(result, value);
    }
    return expr->kind == LB_EXPR_NOT ? lb_not(result) : result;
}

static void collect_new_atoms(const LbExpr *expr, GHashTable *known, GPtrArray *atoms)
{
    LB_EACH (const LbExpr, operand, expr->operands)
        collect_new_atoms(operand, known, atoms);
    if (expr->kind == LB_EXPR_ATOM && !is_always_true(expr) && g_hash_table_add(known, expr->name))
        g_ptr_array_add(atoms, (void *)expr);
}

void lb_expr_collect_atoms(const LbExpr *expr, GPtrArray *atoms)
{
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    LB_EACH (const LbExpr, atom, atoms)
        g_hash_table_add(known, atom->name);
    collect_new_atoms(expr, known, atoms);
}

GHashTable *lb_expr_pool_new(void)
{
    return lb_table_new((GDestroyNotify)lb_expr_free);
}

const LbExpr *lb_expr_pool_get(GHashTable *pool, const char *text)
{
    void *expr = NULL;
    if (text && !g_hash_table_lookup_extended(pool, text, NULL, &expr)) {
        expr = lb_expr_parse(text, NULL);
        g_hash_table_insert(pool, g_strdup(text), expr);
    }
    return expr;
}
