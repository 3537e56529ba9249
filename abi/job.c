#include "abi/entry.h"

#include "runtimes/io/file.h"
#include "runtimes/io/job.h"
#include "runtimes/io/lookup.h"

actium_future actium_run_blocking(actium_runtime *rt, actium_work work, int64_t context,
                                  int64_t tag) {
    CHECK(ac_enter(rt));
    CHECK(ac_require(rt, work != NULL, "the function to run is NULL"));
    return ac_run_blocking(rt, work, context, tag);
}

actium_future actium_lookup(actium_runtime *rt, const char *host) {
    CHECK(ac_enter(rt));
    CHECK(ac_require(rt, host != NULL, "the host is NULL"));
    return ac_lookup(rt, host);
}

actium_future actium_read_file(actium_runtime *rt, const char *path, int64_t offset, int64_t most) {
    CHECK(ac_enter(rt));
    CHECK(ac_require(rt, path != NULL, "the path is NULL"));
    CHECK(ac_require(rt, offset >= 0, "an offset must not be negative"));
    CHECK(ac_require(rt, most >= -1 && most <= ACTIUM_MAX_BYTES,
                     "one read of a file is for 0 to 1073741824 bytes"));
    return ac_read_file(rt, path, offset, most);
}

actium_future actium_write_file(actium_runtime *rt, const char *path, const void *data,
                                int64_t size, int32_t append) {
    CHECK(ac_enter(rt));
    CHECK(ac_require(rt, path != NULL, "the path is NULL"));
    CHECK(ac_check_message(rt, &(actium_message){.data = data, .size = size}));
    return ac_write_file(rt, path, data, (size_t)size, append != 0);
}
