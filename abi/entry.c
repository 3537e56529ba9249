#include "abi/entry.h"

#include "core/name.h"

#include <string.h>

enum { LARGEST_OPTIONS = 4096 };

int32_t ac_bad_argument(actium_runtime *rt, const char *sentence) {
    if (rt && ac_is_owner(rt))
        ac_refuse(rt, ACTIUM_INVALID_ARGUMENT, "%s", sentence);
    return ACTIUM_INVALID_ARGUMENT;
}

int32_t ac_check_living_actor(actium_runtime *rt, actium_actor handle, struct actor **actor) {
    CHECK(ac_check_actor(rt, handle, actor));
    if (!*actor)
        return ac_refuse(rt, ACTIUM_ACTOR_STOPPED, "%s has stopped", ac_label(rt, handle).text);
    return ACTIUM_OK;
}

int32_t ac_read_options(actium_runtime *rt, void *ours, size_t size, const void *theirs) {
    if (!theirs)
        return ACTIUM_OK;
    int64_t given = *(const int64_t *)theirs;
    CHECK(ac_require(rt, given >= 8 && given <= LARGEST_OPTIONS && given % 8 == 0,
                     "the `size` of an option struct must be its size in bytes"));
    for (size_t at = size; at < (size_t)given; at++)
        CHECK(ac_require(rt, ((const char *)theirs)[at] == 0,
                         "an option is set that this version of the library does not have"));
    memcpy(ours, theirs, (size_t)given < size ? (size_t)given : size);
    return ACTIUM_OK;
}

int32_t ac_set_listener(actium_runtime *rt, struct listener *listener, actium_callback callback,
                        int64_t context) {
    if (context)
        CHECK(ac_check_callback(rt, callback));
    *listener = (struct listener){callback, context, callback || context};
    return ACTIUM_OK;
}
