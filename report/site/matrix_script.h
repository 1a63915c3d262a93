#pragma once

#include "report/site/content.h"

GString *lb_matrix_script(const LbSite *site, const json_t *test_script_paths,
                          size_t tests_per_script);
