#pragma once

#include "report/answers/form.h"

extern const LbForm lb_triage_form;
