/* How the answer of `audit` is written. */
#pragma once

#include "report/answers/form.h"

extern const LbForm lb_audit_form;
