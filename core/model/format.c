#include "core/model/format.h"

/* These are stored, so they never change. */
static const char *const format_names[LB_FORMAT_END] = {
    [LB_FORMAT_UNKNOWN] = "unknown",
    [LB_FORMAT_FEATURES] = "features",
    [LB_FORMAT_SYCL_LS] = "sycl-ls",
    [LB_FORMAT_CLINFO] = "clinfo",
    [LB_FORMAT_VULKANINFO] = "vulkaninfo",
    [LB_FORMAT_GLXINFO] = "glxinfo",
    [LB_FORMAT_ROCMINFO] = "rocminfo",
    [LB_FORMAT_NVIDIA_SMI] = "nvidia-smi",
    [LB_FORMAT_LIT_XUNIT] = "lit-xunit",
    [LB_FORMAT_PIGLIT_JUNIT] = "piglit-junit",
    [LB_FORMAT_CATCH2_LOG] = "catch2-log",
    [LB_FORMAT_TAP] = "tap",
    [LB_FORMAT_GTEST_LOG] = "gtest-log",
    [LB_FORMAT_JUNIT] = "junit",
    [LB_FORMAT_CATCH2_XML] = "catch2-xml",
    [LB_FORMAT_CTEST] = "ctest",
    [LB_FORMAT_CTEST_LOG] = "ctest-log",
    [LB_FORMAT_RESULTDB] = "lit-resultdb",
    [LB_FORMAT_LIT_LOG] = "lit-log",
    [LB_FORMAT_CTRF] = "ctrf",
    [LB_FORMAT_DEQP_LOG] = "deqp-log",
    [LB_FORMAT_DEQP_QPA] = "deqp-qpa",
    [LB_FORMAT_DEQP_FAILURES] = "deqp-runner-failures",
    [LB_FORMAT_DEQP_RUNNER] = "deqp-runner",
    [LB_FORMAT_PIGLIT] = "piglit",
    [LB_FORMAT_OPENCL_CTS] = "opencl-cts",
    [LB_FORMAT_GTEST_JSON] = "gtest-json",
    [LB_FORMAT_LIT_JSON] = "lit-json",
};

const char *lb_format_name(LbFormat format)
{
    return format_names[format];
}

LbFormat lb_format_parse(const char *name)
{
    for (LbFormat format = 0; format < LB_FORMAT_END; format++)
        if (lb_same(name, format_names[format]))
            return format;
    return LB_FORMAT_UNKNOWN;
}
