/* The kinds of file that litboard reads. */
#pragma once

#include "core/base/base.h"

typedef enum {
    LB_FORMAT_UNKNOWN,
    LB_FORMAT_FEATURES,
    LB_FORMAT_SYCL_LS,
    LB_FORMAT_CLINFO,
    LB_FORMAT_VULKANINFO,
    LB_FORMAT_GLXINFO,
    LB_FORMAT_ROCMINFO,
    LB_FORMAT_NVIDIA_SMI,
    /* Result formats, from the least trusted to the most. */
    LB_FORMAT_LIT_XUNIT,
    LB_FORMAT_PIGLIT_JUNIT,
    LB_FORMAT_CATCH2_LOG,
    LB_FORMAT_TAP,
    LB_FORMAT_GTEST_LOG,
    LB_FORMAT_JUNIT,
    LB_FORMAT_CATCH2_XML,
    LB_FORMAT_CTEST,
    LB_FORMAT_CTEST_LOG,
    LB_FORMAT_RESULTDB,
    LB_FORMAT_LIT_LOG,
    LB_FORMAT_CTRF,
    LB_FORMAT_DEQP_LOG,
    LB_FORMAT_DEQP_QPA,
    LB_FORMAT_DEQP_FAILURES,
    LB_FORMAT_DEQP_RUNNER,
    LB_FORMAT_PIGLIT,
    LB_FORMAT_OPENCL_CTS,
    LB_FORMAT_GTEST_JSON,
    LB_FORMAT_LIT_JSON,
    LB_FORMAT_END,
} LbFormat;

const char *lb_format_name(LbFormat format);
LbFormat lb_format_parse(const char *name);

static inline bool lb_format_has_results(LbFormat format)
{
    return format >= LB_FORMAT_LIT_XUNIT;
}

/* Its names have lost their dots; see lb_name_mangle. */
static inline bool lb_format_mangles(LbFormat format)
{
    return format == LB_FORMAT_LIT_XUNIT || format == LB_FORMAT_PIGLIT_JUNIT;
}
