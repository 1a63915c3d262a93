/* An alternative of an || goes when it holds on a proved device and on no other. Where it holds on
 * both kinds, it gains an exception: features that the proved device has, and none of the others
 * has together. Whatever is unknown on a device counts as holding there, and as no proof. */
#include "audit/answers/narrow.h"

static char *text_of(const LbExpr *expr);

/* In brackets unless it binds as tightly as `kind`, or is one operand. */
static char *as_operand(const char *text, LbExprKind kind)
{
    g_autoptr(LbExpr) expr = lb_expr_parse(text, NULL);
    bool bare = expr && (expr->kind <= LB_EXPR_NOT || expr->kind == kind);
    return g_strdup_printf(bare ? "%s" : "(%s)", text);
}

static char *join(const LbStrings *parts, LbExprKind kind)
{
    g_autoptr(LbStrings) operands = lb_strings_new();
    LB_EACH (const char, part, parts)
        g_ptr_array_add(operands, parts->len > 1 ? as_operand(part, kind) : g_strdup(part));
    return lb_strings_join(operands, kind == LB_EXPR_OR ? " || " : " && ", 0);
}

static char *negated(const char *text)
{
    g_autoptr(LbExpr) expr = lb_expr_parse(text, NULL);
    if (expr && expr->kind == LB_EXPR_NOT)
        return text_of(expr->operands->pdata[0]);
    g_autofree char *operand = as_operand(text, LB_EXPR_NOT);
    return g_strconcat("!", operand, NULL);
}

static char *text_of(const LbExpr *expr)
{
    if (expr->kind == LB_EXPR_ATOM)
        return g_strdup(expr->name);
    g_autoptr(LbStrings) parts = lb_strings_new();
    LB_EACH (const LbExpr, operand, expr->operands)
        g_ptr_array_add(parts, text_of(operand));
    return expr->kind == LB_EXPR_NOT ? negated(parts->pdata[0]) : join(parts, expr->kind);
}

/* People tell devices apart by backend first, and by an aspect last. */
static int plainness(const LbConfig *config, const char *feature)
{
    const bool kinds[] = {
        lb_convention_lists(config, "backends", feature),
        g_str_has_prefix(feature, lb_convention(config, "architecture-prefix")),
        lb_convention_lists(config, "device-types", feature),
        lb_convention_lists(config, "known-features", feature),
        !g_str_has_prefix(feature, lb_convention(config, "aspect-prefix")) &&
            !g_str_has_prefix(feature, lb_convention(config, "sub-group-prefix")),
        true,
    };
    int rank = 0;
    while (!kinds[rank])
        rank++;
    return rank;
}

static int compare_plainness(const void *a, const void *b, void *config)
{
    const char *left = *(char *const *)a, *right = *(char *const *)b;
    int order = plainness(config, left) - plainness(config, right);
    return order ? order : strcmp(left, right);
}

static LbTruth value_at(const LbExpr *expr, const LbProof *proof)
{
    return lb_expr_evaluate(expr, lb_probe_lookup, &proof->site->probe);
}

/* Appends each of the site's features, behind `sign`, as an LbExpr. */
static void add_literals(GPtrArray *literals, const LbSite *site, const char *sign)
{
    const LbProbe *probe = &site->probe;
    g_autoptr(GPtrArray) names = lb_sorted_keys(probe->column->proofs);
    if (probe->device)
        g_ptr_array_extend_and_steal(names, lb_sorted_keys(probe->device->features));
    g_ptr_array_sort_with_data(names, compare_plainness, (void *)probe->config);
    LB_EACH (const char, name, names) {
        g_autofree char *text = g_strconcat(sign, name, NULL);
        LbExpr *literal = strpbrk(name, "{!&|( ") ? NULL : lb_expr_parse(text, NULL);
        if (literal)
            g_ptr_array_add(literals, literal);
    }
}

static size_t count_excluded(const GPtrArray *literals, const GPtrArray *kept)
{
    size_t count = 0;
    LB_EACH (const LbProof, other, kept) {
        bool excluded = false;
        LB_EACH (const LbExpr, literal, literals)
            excluded |= value_at(literal, other) == LB_FALSE;
        count += excluded;
    }
    return count;
}

/* A condition that is true of `proof` and false of all of `kept`, or NULL. */
static char *tell_apart(const LbProof *proof, const GPtrArray *kept)
{
    g_autoptr(GPtrArray) literals = g_ptr_array_new_with_free_func((GDestroyNotify)lb_expr_free);
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    add_literals(literals, proof->site, "");
    size_t excluded = 0, next = 0, lenders = 0;
    while (excluded < kept->len && (next < literals->len || lenders < kept->len)) {
        if (next == literals->len) {
            add_literals(literals, ((LbProof *)kept->pdata[lenders++])->site, "!");
            continue;
        }
        LbExpr *literal = literals->pdata[next++];
        g_ptr_array_add(chosen, literal);
        size_t count = value_at(literal, proof) == LB_TRUE ? count_excluded(chosen, kept) : 0;
        if (count <= excluded)
            g_ptr_array_set_size(chosen, (int)chosen->len - 1);
        excluded = MAX(excluded, count);
    }
    if (excluded < kept->len)
        return NULL;
    g_autoptr(LbStrings) parts = lb_strings_new();
    for (guint i = 0; i < chosen->len;) {
        LbExpr *literal = g_ptr_array_steal_index(chosen, i);
        if (count_excluded(chosen, kept) == kept->len)
            continue;
        g_ptr_array_insert(chosen, (int)i++, literal);
        g_ptr_array_add(parts, text_of(literal));
    }
    return join(parts, LB_EXPR_AND);
}

/* The conditions under which a term is to go, or NULL if it goes wholly. `term` NULL is the whole
 * disable. */
static LbStrings *find_exceptions(const LbExpr *term, const GPtrArray *proofs)
{
    g_autoptr(GPtrArray) proved = g_ptr_array_new();
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    LB_EACH (LbProof, proof, proofs) {
        LbTruth holds = term ? MIN(proof->holds, value_at(term, proof)) : proof->holds;
        if (proof->proved ? holds == LB_TRUE : holds != LB_FALSE)
            g_ptr_array_add(proof->proved ? proved : kept, proof);
    }
    if (proved->len && !kept->len)
        return NULL;
    LbStrings *exceptions = lb_strings_new();
    LB_EACH (const LbProof, proof, proved) {
        g_autofree char *exception = tell_apart(proof, kept);
        lb_strings_add_once(exceptions, exception);
    }
    return exceptions;
}

/* `term` is as for find_exceptions, and `text` is how it is written. */
static char *narrow_term(const LbExpr *term, const char *text, const GPtrArray *proofs)
{
    g_autoptr(LbStrings) exceptions = find_exceptions(term, proofs);
    if (!exceptions)
        return g_strdup("");
    if (!exceptions->len)
        return NULL;
    g_autoptr(LbStrings) parts = lb_strings_new();
    lb_strings_add(parts, lb_same(text, "true") || lb_same(text, "*") ? NULL : text);
    LB_EACH (const char, exception, exceptions)
        g_ptr_array_add(parts, negated(exception));
    return join(parts, LB_EXPR_AND);
}

static const LbExpr *first_choice(const LbExpr *expr)
{
    LB_EACH (const LbExpr, operand, expr->kind == LB_EXPR_AND ? expr->operands : NULL)
        if (operand->kind == LB_EXPR_OR)
            return operand;
    return NULL;
}

static char *narrow(const LbExpr *expr, const GPtrArray *proofs);

static char *narrow_alternatives(const LbExpr *expr, const GPtrArray *proofs)
{
    g_autoptr(LbStrings) parts = lb_strings_new();
    bool changed = false;
    LB_EACH (const LbExpr, operand, expr->operands) {
        g_autofree char *part = narrow(operand, proofs);
        changed |= part != NULL;
        if (!lb_same(part, ""))
            g_ptr_array_add(parts, part ? g_steal_pointer(&part) : text_of(operand));
    }
    return changed ? join(parts, LB_EXPR_OR) : NULL;
}

/* "linux && (cuda || hip)" is narrowed inside its brackets, where the rest of it holds. */
static char *narrow_choice(const LbExpr *expr, const LbExpr *choice, const GPtrArray *proofs)
{
    g_autoptr(GPtrArray) within = g_ptr_array_new_with_free_func(g_free);
    LB_EACH (const LbProof, proof, proofs) {
        LbProof inner = {proof->site, MIN(proof->holds, value_at(expr, proof)), proof->proved};
        g_ptr_array_add(within, g_memdup2(&inner, sizeof inner));
    }
    g_autofree char *narrowed = narrow_alternatives(choice, within);
    if (!lb_filled(narrowed))
        return g_steal_pointer(&narrowed);
    g_autoptr(LbStrings) parts = lb_strings_new();
    LB_EACH (const LbExpr, operand, expr->operands)
        g_ptr_array_add(parts, operand == choice ? g_strdup(narrowed) : text_of(operand));
    return join(parts, LB_EXPR_AND);
}

static char *narrow(const LbExpr *expr, const GPtrArray *proofs)
{
    if (expr->kind == LB_EXPR_OR)
        return narrow_alternatives(expr, proofs);
    if (first_choice(expr))
        return narrow_choice(expr, first_choice(expr), proofs);
    g_autofree char *text = text_of(expr);
    return narrow_term(expr, text, proofs);
}

/* Each sentinel gains the exceptions as alternatives; with NULL, it is true. Empty is true. */
static char *set_sentinels(const LbExpr *expr, const LbStrings *exceptions, const LbConfig *config)
{
    g_autoptr(LbStrings) parts = lb_strings_new();
    if (lb_is_sentinel(expr, config)) {
        lb_strings_add(parts, exceptions ? expr->name : NULL);
        LB_EACH (const char, exception, exceptions)
            lb_strings_add(parts, exception);
        return join(parts, LB_EXPR_OR);
    }
    if (expr->kind <= LB_EXPR_NOT)
        return text_of(expr);
    LB_EACH (const LbExpr, operand, expr->operands) {
        g_autofree char *part = set_sentinels(operand, exceptions, config);
        if (!*part && expr->kind == LB_EXPR_OR)
            return g_steal_pointer(&part);
        lb_strings_add(parts, *part ? part : NULL);
    }
    return join(parts, expr->kind);
}

char *lb_narrow(const LbClause *clause, const GPtrArray *proofs, const LbConfig *config)
{
    if (clause->kind == LB_DIRECTIVE_REQUIRES) {
        g_autoptr(LbStrings) exceptions = find_exceptions(NULL, proofs);
        return !exceptions || exceptions->len ? set_sentinels(clause->expr, exceptions, config)
                                              : NULL;
    }
    if (clause->expr && (clause->expr->kind == LB_EXPR_OR || first_choice(clause->expr)))
        return narrow(clause->expr, proofs);
    return narrow_term(NULL, clause->text, proofs);
}

char *lb_lift_wholly(const LbClause *clause, const LbConfig *config)
{
    return clause->kind == LB_DIRECTIVE_REQUIRES ? set_sentinels(clause->expr, NULL, config)
                                                 : g_strdup("");
}
