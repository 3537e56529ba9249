/* Looking up hosts' names. */
#pragma once

#include "runtimes/io/address.h"

actium_future ac_lookup(actium_runtime *rt, const char *host);
/* Replaces a name with its first address, preferring IPv4. It blocks. */
int32_t ac_lookup_at_once(actium_runtime *rt, struct address *address);
