#include "abi/entry.h"

#include "core/failure.h"

int32_t actium_abi_version(void) {
    return ACTIUM_ABI_MAJOR * 65536 + ACTIUM_ABI_MINOR;
}

const char *actium_version(void) {
    return ACTIUM_VERSION;
}

const char *actium_status_name(int64_t status) {
    return ac_status_name(status);
}

const char *actium_explain(actium_runtime *rt, int64_t status) {
    if (rt && ac_is_owner(rt) && status < 0 && status == rt->explained)
        return rt->explanation.bytes;
    return ac_status_text(status);
}

int64_t actium_last_error(actium_runtime *rt) {
    return ac_enter_closed(rt) == ACTIUM_OK && rt->last_error ? ac_failure_error(rt->last_error)
                                                              : 0;
}

int32_t actium_last_errno(actium_runtime *rt) {
    return ac_enter_closed(rt) == ACTIUM_OK ? rt->last_errno : 0;
}

int32_t actium_is_actor(int64_t handle) {
    return ac_handle_is_actor(handle);
}
