/* The little of PHP's engine that the hook needs, found in the running process. The library is not
 * linked to PHP, and includes none of its headers. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { ZEND_ARRAY = 7, ZEND_OBJECT = 8, ZEND_RESOURCE = 9, ZEND_REFERENCE = 10 };
enum { ZEND_INTERNAL_FUNCTION = 1 };

/* These show the start of each structure, as PHP 8.2 and 8.3 have it on 64-bit machines. */
struct zend_value {
    void *pointer;
    uint8_t type;
    uint8_t flags[3];
    /* In a frame's `self`: the number of arguments. */
    uint32_t extra;
};

struct zend_frame;
typedef void (*zend_handler)(struct zend_frame *frame, struct zend_value *result);

struct zend_function {
    uint8_t type;
    void *name;
    void *scope;
    void *unused[6];
    zend_handler handler;
};

struct zend_frame {
    void *unused[3];
    struct zend_function *function;
    struct zend_value self;
    void *also_unused[4];
    struct zend_value arguments[];
};

/* False unless this process is a PHP without threads whose engine is laid out as expected. */
bool ac_zend_open(void);

/* `class_name` may be NULL, and `name` is in lower case. NULL unless it is written in C. */
struct zend_function *ac_zend_function(const char *class_name, const char *name);

/* From a function's handler, so that ac_zend_frame() knows where to look. */
void ac_zend_see_frame(const struct zend_frame *frame);
/* That of the running function, or NULL. */
const struct zend_frame *ac_zend_frame(void);

bool ac_zend_is_throwing(void);
/* In place of what the running function has thrown. */
void ac_zend_throw(const char *class_name, const char *text);
/* Likewise, what unwinds a Fiber that is being destroyed. Nothing can catch it. */
void ac_zend_unwind(void);

/* The next element of an array, or NULL, also if it is none. `*position` starts at 0. */
const struct zend_value *ac_zend_next(const struct zend_value *array, uint32_t *position);

/* A callback that PHP's FFI enters with an exception under way, or that is left with one, is a
 * fatal error. This sets the exception aside, and holds back the signal handlers that could
 * throw. */
struct zend_shelter {
    void *exception;
    void *instruction;
    void *interrupt;
};
struct zend_shelter ac_zend_shelter(void);
void ac_zend_unshelter(struct zend_shelter shelter);
void ac_zend_run_signal_handlers(void);

/* The connection of a PDO, which persistent ones share, or that of a PDOStatement. May be NULL. */
const void *ac_zend_pdo(const void *object);
const void *ac_zend_statement_pdo(const void *object);
bool ac_zend_pdo_is_persistent(const void *connection);
int64_t ac_zend_resource_number(const void *resource);
