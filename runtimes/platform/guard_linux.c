#include "runtimes/platform/guard.h"

#include <errno.h>
#include <sys/mman.h>

/* MADV_GUARD_INSTALL, from Linux 6.13. It needs no mapping of its own, whereas guards made with
 * mprotect use up vm.max_map_count at about 32,000 stacks. */
enum { GUARD_INSTALL = 102 };

char *ac_map_guarded(size_t size, size_t guard_size) {
    char *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
    if (madvise(memory, guard_size, GUARD_INSTALL) == 0 ||
        mprotect(memory, guard_size, PROT_NONE) == 0)
        return memory;
    munmap(memory, size);
    errno = ENOMEM;
    return NULL;
}
