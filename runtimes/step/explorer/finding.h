/* Putting the outcome of an exploration into words. */
#pragma once

#include "actium.h"

int32_t ac_explorer_finding(actium_explorer *explorer, actium_finding *finding);
