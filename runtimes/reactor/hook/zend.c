#include "runtimes/reactor/hook/zend.h"

#ifdef ACTIUM_REACTOR

#include <dlfcn.h>
#include <string.h>

enum {
    /* How far into the executor's globals to look. */
    GLOBAL_WORDS = 160,
    /* From the exception to the instruction that threw it. */
    INSTRUCTION_WORD = 2,
    METHODS_OFFSET = 64,
    OBJECT_HANDLERS_WORD = 3,
    PDO_FLAGS_OFFSET = 32,
};

static struct {
    void **globals;
    void **interrupt;
    void *(*throw)(void *class, const char *text, long code);
    void (*unwind)(void);
    void (*clear)(void);
    struct zend_value *(*element)(void *array, uint32_t *position);
    int (*advance)(void *array, uint32_t *position);
    bool (*is_exit)(const void *exception);
    void *(*find_class)(void *name);
    struct zend_function *(*find_function)(const char *name, size_t size);
    struct zend_value *(*find)(const void *table, const char *key, size_t size);
    void *(*concatenate)(const char *first, size_t first_size, const char *second, size_t size);
    void (*free)(void *memory);
    /* Inside the globals. */
    void **exception;
    void **frame;
} zend;

static bool import(void *pointer, const char *name) {
    return (*(void **)pointer = dlsym(RTLD_DEFAULT, name)) != NULL;
}

/* The globals differ from build to build, so each is found by its value. */
static void **find_global(const void *value) {
    for (size_t i = 0; i < GLOBAL_WORDS; i++)
        if (zend.globals[i] == value)
            return &zend.globals[i];
    return NULL;
}

/* A function's module comes right after its handler. */
static bool has_expected_functions(void) {
    const void *modules = dlsym(RTLD_DEFAULT, "module_registry");
    const struct zend_function *function = ac_zend_function(NULL, "strrev");
    const struct zend_value *module = modules ? zend.find(modules, "standard", 8) : NULL;
    return function && module && *(void *const *)(function + 1) == module->pointer;
}

bool ac_zend_open(void) {
    if (zend.exception)
        return true;
    if (!import(&zend.globals, "executor_globals") ||
        !import(&zend.interrupt, "zend_interrupt_function") ||
        !import(&zend.throw, "zend_throw_exception") ||
        !import(&zend.unwind, "zend_throw_graceful_exit") ||
        !import(&zend.element, "zend_hash_get_current_data_ex") ||
        !import(&zend.advance, "zend_hash_move_forward_ex") ||
        !import(&zend.clear, "zend_clear_exception") ||
        !import(&zend.is_exit, "zend_is_unwind_exit") ||
        !import(&zend.find_class, "zend_lookup_class") ||
        !import(&zend.find_function, "zend_fetch_function_str") ||
        !import(&zend.find, "zend_hash_str_find") ||
        !import(&zend.concatenate, "zend_string_concat2") || !import(&zend.free, "_efree") ||
        !has_expected_functions())
        return false;
    zend.exception = find_global(zend.throw(NULL, "", 0));
    zend.clear();
    return zend.exception != NULL;
}

static void *find_class(const char *name) {
    void *string = zend.concatenate(name, strlen(name), "", 0);
    void *class = zend.find_class(string);
    /* An autoloader may have kept the name. A string starts with its count of references. */
    if (--*(uint32_t *)string == 0)
        zend.free(string);
    return class;
}

struct zend_function *ac_zend_function(const char *class_name, const char *name) {
    struct zend_function *function = class_name ? NULL : zend.find_function(name, strlen(name));
    const char *class = class_name ? find_class(class_name) : NULL;
    const struct zend_value *method =
        class ? zend.find(class + METHODS_OFFSET, name, strlen(name)) : NULL;
    function = method ? method->pointer : function;
    return function && function->type == ZEND_INTERNAL_FUNCTION ? function : NULL;
}

void ac_zend_see_frame(const struct zend_frame *frame) {
    if (!zend.frame)
        zend.frame = find_global(frame);
}

const struct zend_frame *ac_zend_frame(void) {
    return zend.frame ? *zend.frame : NULL;
}

bool ac_zend_is_throwing(void) {
    return *zend.exception != NULL;
}

void ac_zend_throw(const char *class_name, const char *text) {
    if (*zend.exception && zend.is_exit(*zend.exception))
        return;
    zend.clear();
    zend.throw(find_class(class_name), text, 0);
}

void ac_zend_unwind(void) {
    zend.clear();
    zend.unwind();
}

/* A reference has its value after one word. */
static const struct zend_value *plain(const struct zend_value *value) {
    return value && value->type == ZEND_REFERENCE ? (void *)((void **)value->pointer + 1) : value;
}

const struct zend_value *ac_zend_next(const struct zend_value *array, uint32_t *position) {
    array = plain(array);
    if (array->type != ZEND_ARRAY)
        return NULL;
    const struct zend_value *element = zend.element(array->pointer, position);
    zend.advance(array->pointer, position);
    return plain(element);
}

struct zend_shelter ac_zend_shelter(void) {
    struct zend_shelter shelter = {*zend.exception, zend.exception[INSTRUCTION_WORD],
                                   *zend.interrupt};
    *zend.exception = *zend.interrupt = NULL;
    return shelter;
}

void ac_zend_unshelter(struct zend_shelter shelter) {
    *zend.exception = shelter.exception;
    zend.exception[INSTRUCTION_WORD] = shelter.instruction;
    *zend.interrupt = shelter.interrupt;
}

void ac_zend_run_signal_handlers(void) {
    void (*interrupt)(const struct zend_frame *frame) = *zend.interrupt;
    if (interrupt)
        interrupt(ac_zend_frame());
}

/* An extension keeps its own fields in front of the object. */
const void *ac_zend_pdo(const void *object) {
    return ((const void *const *)object)[-1];
}

/* Among a statement's fields is a value that holds its PDO, and then that one's connection. */
const void *ac_zend_statement_pdo(const void *object) {
    const int *size = ((const int *const *)object)[OBJECT_HANDLERS_WORD];
    const void *const *end = object;
    for (const void *const *at = end - *size / (int)sizeof *at; at + 2 < end; at++)
        if ((uint32_t)(uintptr_t)at[1] == (0x300 | ZEND_OBJECT) && at[2])
            return at[2];
    return NULL;
}

bool ac_zend_pdo_is_persistent(const void *connection) {
    return ((const uint8_t *)connection)[PDO_FLAGS_OFFSET] & 1;
}

int64_t ac_zend_resource_number(const void *resource) {
    return ((const int64_t *)resource)[1];
}

#endif
