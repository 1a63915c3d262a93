/* The CSS class that gives a tone its colour. */
#pragma once

#include "report/document.h"

const char *lb_tone_class(LbTone tone);
