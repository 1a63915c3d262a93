#pragma once

#include "store/derive.h"
