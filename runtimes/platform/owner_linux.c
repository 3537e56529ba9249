#include "runtimes/platform/owner.h"

#include <stddef.h>
#include <sys/mman.h>

struct owner *ac_owner_new(void) {
    struct owner *owner =
        mmap(NULL, sizeof *owner, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (owner == MAP_FAILED)
        return NULL;
    if (madvise(owner, sizeof *owner, MADV_WIPEONFORK) != 0) {
        ac_owner_free(owner);
        return NULL;
    }
    return owner;
}

void ac_owner_free(struct owner *owner) {
    munmap(owner, sizeof *owner);
}
