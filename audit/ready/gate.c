#include "audit/ready/gate.h"

static void free_remedy(void *data)
{
    g_free(((LbRemedy *)data)->text);
    g_free(data);
}

static void free_gate(void *data)
{
    LbGate *gate = data;
    g_free(gate->lane);
    g_free(gate->limit.words);
    g_free(gate->value.words);
    g_ptr_array_unref(gate->tests);
    g_ptr_array_unref(gate->details);
    g_ptr_array_unref(gate->remedies);
    g_free(gate);
}

GPtrArray *lb_gates_new(void)
{
    return g_ptr_array_new_with_free_func(free_gate);
}

LbGate *lb_gates_add(GPtrArray *gates, const char *name, const char *title)
{
    LbGate *gate = g_new(LbGate, 1);
    *gate = (LbGate){.name = name,
                     .title = title,
                     .passed = LB_TRUE,
                     .tests = lb_strings_new(),
                     .details = lb_strings_new(),
                     .remedies = g_ptr_array_new_with_free_func(free_remedy)};
    g_ptr_array_add(gates, gate);
    return gate;
}

bool lb_gate_note(LbGate *gate, const char *waiver, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *problem = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (waiver)
        lb_strings_printf(gate->details, "%s (waiver %s)", problem, waiver);
    else
        g_ptr_array_insert(gate->details, (int)lb_gate_problems(gate), g_steal_pointer(&problem));
    gate->waived += waiver != NULL;
    return !waiver;
}

void lb_gate_count_details(LbGate *gate, LbTruth otherwise, const char *advice)
{
    gate->limit = lb_measure_count(0);
    gate->value = lb_measure_count(lb_gate_problems(gate));
    if (lb_gate_problems(gate)) {
        gate->passed = otherwise;
        gate->advice = advice;
    }
}
