#include "runtimes/reactor/hook/imports.h"

#ifdef ACTIUM_REACTOR

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

#if defined(__x86_64__)
#define IS_IMPORT(type) ((type) == R_X86_64_JUMP_SLOT || (type) == R_X86_64_GLOB_DAT)
#elif defined(__aarch64__)
#define IS_IMPORT(type) ((type) == R_AARCH64_JUMP_SLOT || (type) == R_AARCH64_GLOB_DAT)
#else
#define IS_IMPORT(type) false
#endif

/* The loader finds a run path, and RTLD_NEXT, from the address that it will return to. */
#ifdef __clang__
#define KEEPS_CALLER
#define TAIL_CALL __attribute__((musttail))
#else
#define KEEPS_CALLER __attribute__((optimize("O2"), no_sanitize("address", "thread", "undefined")))
#define TAIL_CALL
#endif

struct object {
    struct object *next;
    uintptr_t base;
    const ElfW(Phdr) * headers;
    size_t header_count;
    void *handle;
    /* The pages that the loader made read-only. */
    uintptr_t sealed_start;
    uintptr_t sealed_end;
    char name[];
};

struct listing {
    struct object *objects;
    unsigned long long loads;
};

atomic_bool ac_imports_are_stale;
/* Never waited for, as its holder needs the loader's lock and a waiter might have that. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
/* musl counts from 0. */
static unsigned long long loads_seen = ULLONG_MAX;

AC_REAL(dlopen);
AC_REAL(dlsym);

KEEPS_CALLER static void *hooked_dlopen(const char *path, int flags) {
    atomic_store_explicit(&ac_imports_are_stale, true, memory_order_relaxed);
    TAIL_CALL return real_dlopen(path, flags);
}

/* This is the first chance to act after a dlopen(). */
KEEPS_CALLER static void *hooked_dlsym(void *restrict handle, const char *restrict name) {
    ac_imports_redirect();
    TAIL_CALL return real_dlsym(handle, name);
}

static const struct import loader_imports[] = {AC_IMPORT(dlopen), AC_IMPORT(dlsym), {0}};

static const struct import *const tables[] = {
    loader_imports,  ac_client_imports, ac_lock_imports,    ac_lookup_imports,
    ac_poll_imports, ac_sleep_imports,  ac_transfer_imports};

static const struct import *find_import(const char *name) {
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++)
        for (const struct import *import = tables[i]; import->name; import++)
            if (import->name[0] == name[0] && strcmp(import->name, name) == 0)
                return import;
    return NULL;
}

/* A program that is not position-independent offers its own stub as a function's address. */
static bool is_stub(void *function) {
    Dl_info info;
#ifdef __GLIBC__
    const ElfW(Sym) *symbol = NULL;
    return dladdr1(function, &info, (void **)&symbol, RTLD_DL_SYMENT) && symbol &&
           symbol->st_shndx == SHN_UNDEF;
#else
    /* musl does not show the symbol, so whatever lies in such a program counts. */
    return dladdr(function, &info) && ((const ElfW(Ehdr) *)info.dli_fbase)->e_type == ET_EXEC;
#endif
}

static void keep_loaded(void *function) {
    Dl_info info;
    if (dladdr(function, &info))
        dlopen(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

/* False if the object means another function by that name than the first importer did. */
static bool resolve(const struct object *object, const struct import *import) {
    void *function = dlsym(RTLD_DEFAULT, import->name);
    if (function && is_stub(function))
        function = dlsym(RTLD_NEXT, import->name);
    if (!function)
        function = dlsym(object->handle, import->name);
    void **real = import->real;
    if (function && !*real) {
        keep_loaded(function);
        *real = function;
    }
    return function && *real == function;
}

static void rewrite(const struct object *object, uintptr_t address, any_function replacement) {
    uintptr_t page_size = (uintptr_t)getpagesize();
    void *page = (void *)(address & -page_size);
    bool is_sealed = address >= object->sealed_start && address < object->sealed_end;
    if (is_sealed && mprotect(page, page_size, PROT_READ | PROT_WRITE) != 0)
        return;
    /* Other threads may be calling through it. This publishes the real function to them. */
    __atomic_store_n((any_function *)address, replacement, __ATOMIC_RELEASE);
    if (is_sealed)
        mprotect(page, page_size, PROT_READ);
}

static uintptr_t dynamic_value(const ElfW(Dyn) * entry, ElfW(Sxword) tag) {
    while (entry->d_tag != DT_NULL && entry->d_tag != tag)
        entry++;
    return entry->d_tag == tag ? entry->d_un.d_val : 0;
}

/* The loader has added the base, unless the section is read-only. */
static const void *dynamic_address(const struct object *object, const ElfW(Dyn) * dynamic,
                                   ElfW(Sxword) tag) {
    uintptr_t value = dynamic_value(dynamic, tag);
    return (const void *)(value && value < object->base ? value + object->base : value);
}

static void redirect_table(const struct object *object, const ElfW(Dyn) * dynamic,
                           ElfW(Sxword) table_tag, ElfW(Sxword) size_tag) {
    const ElfW(Sym) *symbols = dynamic_address(object, dynamic, DT_SYMTAB);
    const char *names = dynamic_address(object, dynamic, DT_STRTAB);
    const ElfW(Rela) *relocations = dynamic_address(object, dynamic, table_tag);
    size_t count = dynamic_value(dynamic, size_tag) / sizeof *relocations;
    for (size_t i = 0; i < count; i++) {
        if (!IS_IMPORT(ELF64_R_TYPE(relocations[i].r_info)))
            continue;
        const ElfW(Sym) *symbol = &symbols[ELF64_R_SYM(relocations[i].r_info)];
        const struct import *import =
            symbol->st_shndx == SHN_UNDEF ? find_import(names + symbol->st_name) : NULL;
        uintptr_t slot = object->base + relocations[i].r_offset;
        if (import && *(any_function *)slot != import->replacement && resolve(object, import))
            rewrite(object, slot, import->replacement);
    }
}

/* The runtime's own I/O, and the sanitizers', must stay as it is. A wheel's copy of libuv has a
 * hash in its name. */
static bool is_exempt(const char *path) {
    static const char *const prefixes[] = {"libactium.", "libuv.",    "libuv-",
                                           "libc.",      "ld-",       "libasan.",
                                           "libtsan.",   "libubsan.", "vgpreload_"};
    const char *slash = strrchr(path, '/');
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (strncmp(slash ? slash + 1 : path, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

static void redirect_object(struct object *object, const ElfW(Dyn) * dynamic) {
    uintptr_t page_mask = -(uintptr_t)getpagesize();
    for (size_t i = 0; i < object->header_count; i++) {
        const ElfW(Phdr) *header = &object->headers[i];
        if (header->p_type == PT_GNU_RELRO) {
            object->sealed_start = (object->base + header->p_vaddr) & page_mask;
            object->sealed_end = (object->base + header->p_vaddr + header->p_memsz) & page_mask;
        }
    }
    redirect_table(object, dynamic, DT_JMPREL, DT_PLTRELSZ);
    redirect_table(object, dynamic, DT_RELA, DT_RELASZ);
}

/* Opening it waits for a thread that is still loading it, and keeps it from being unloaded. */
static void open_and_redirect(struct object *object) {
    bool is_program = (uintptr_t)object->headers == getauxval(AT_PHDR);
    object->handle =
        dlopen(is_program || !object->name[0] ? NULL : object->name, RTLD_LAZY | RTLD_NOLOAD);
    if (!object->handle)
        return;
    struct link_map *map = NULL;
    if (dlinfo(object->handle, RTLD_DI_LINKMAP, &map) == 0 && map->l_addr == object->base)
        redirect_object(object, map->l_ld);
    dlclose(object->handle);
}

static int list_object(struct dl_phdr_info *info, size_t size, void *argument) {
    (void)size;
    struct listing *listing = argument;
    listing->loads = info->dlpi_adds;
    if (listing->loads == loads_seen)
        return 1;
    size_t name_size = strlen(info->dlpi_name) + 1;
    struct object *object = is_exempt(info->dlpi_name) ? NULL : malloc(sizeof *object + name_size);
    if (object) {
        *object = (struct object){.next = listing->objects,
                                  .base = info->dlpi_addr,
                                  .headers = info->dlpi_phdr,
                                  .header_count = info->dlpi_phnum};
        memcpy(object->name, info->dlpi_name, name_size);
        listing->objects = object;
    }
    return 0;
}

void ac_imports_redirect(void) {
    if (pthread_mutex_trylock(&lock) != 0)
        return;
    int error = errno;
    atomic_store_explicit(&ac_imports_are_stale, false, memory_order_relaxed);
    struct listing listing = {0};
    dl_iterate_phdr(list_object, &listing);
    loads_seen = listing.loads;
    for (struct object *object = listing.objects, *next; object; object = next) {
        next = object->next;
        open_and_redirect(object);
        dlerror();
        free(object);
    }
    errno = error;
    pthread_mutex_unlock(&lock);
}

#endif
