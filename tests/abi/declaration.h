/* The functions that actium.h declares, read from its text and called through libffi. */
#ifndef DECLARATION_H
#define DECLARATION_H

#include <stdbool.h>
#include <stdint.h>

enum { MAX_PARAMETERS = 8, MAX_DECLARATIONS = 256, WORD_SIZE = 64 };

struct variable {
    /* With no spaces round a star, such as "const char*". */
    char type[WORD_SIZE];
    char name[WORD_SIZE];
};

struct declaration {
    /* Its name, and the type of its result. */
    struct variable function;
    struct variable parameters[MAX_PARAMETERS];
    int parameter_count;
    /* Its comment lets other threads call it, at least in some cases. */
    bool is_for_any_thread;
    void (*address)(void);
};

extern struct declaration declarations[MAX_DECLARATIONS];
extern int declaration_count;

/* Ends the program if the header cannot be read, or the library lacks one of its functions. */
void declarations_load(const char *library, const char *header);

/* Every argument, and the result, is passed as 64 bits and converted to its declared type. */
int64_t declaration_call(const struct declaration *declaration, const int64_t *arguments);
int64_t declaration_call_named(const char *name, const int64_t *arguments);
#define CALL(name, ...)                                                                            \
    declaration_call_named("actium_" #name, (const int64_t[MAX_PARAMETERS]){__VA_ARGS__})

bool variable_is_pointer(const struct variable *variable);

#endif
