#include "declaration.h"

#include <dlfcn.h>
#include <err.h>
#include <ffi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct declaration declarations[MAX_DECLARATIONS];
int declaration_count;

bool variable_is_pointer(const struct variable *variable) {
    return strchr(variable->type, '*') || strcmp(variable->type, "actium_callback") == 0 ||
           strcmp(variable->type, "actium_work") == 0 ||
           strcmp(variable->type, "actium_scenario") == 0;
}

static void read_variable(struct variable *variable, const char *text) {
    text += strspn(text, " ");
    const char *name = text + strlen(text);
    while (name > text && name[-1] != ' ' && name[-1] != '*')
        name--;
    snprintf(variable->name, WORD_SIZE, "%s", name);
    size_t size = 0;
    for (const char *at = text; at < name && size < WORD_SIZE - 1; at++)
        if (*at != ' ' || (at[1] != '*' && at + 1 != name))
            variable->type[size++] = *at;
}

static void read_declaration(void *library, char *text, bool is_for_any_thread) {
    if (declaration_count == MAX_DECLARATIONS)
        errx(EXIT_FAILURE, "the header has too many functions");
    struct declaration *declaration = &declarations[declaration_count++];
    declaration->is_for_any_thread = is_for_any_thread;
    read_variable(&declaration->function, strsep(&text, "("));
    char *list = strsep(&text, ")");
    for (const char *parameter;
         (parameter = strsep(&list, ",")) && strcmp(parameter, "void") != 0;) {
        if (declaration->parameter_count == MAX_PARAMETERS)
            errx(EXIT_FAILURE, "%s has too many parameters", declaration->function.name);
        read_variable(&declaration->parameters[declaration->parameter_count++], parameter);
    }
    *(void **)&declaration->address = dlsym(library, declaration->function.name);
    if (!declaration->address)
        errx(EXIT_FAILURE, "%s", dlerror());
}

/* Takes out the line breaks, and the stars that begin a comment's lines. */
static void join_lines(char *text) {
    char *to = text;
    for (const char *from = text; *from; from++) {
        *to++ = (char)(*from == '\n' ? ' ' : *from);
        if (strncmp(from, "\n * ", 4) == 0)
            from += 3;
    }
    *to = '\0';
}

/* A paragraph of functions is at most one comment, and then their declarations. */
static void read_paragraph(void *library, char *text) {
    join_lines(text);
    bool is_for_any_thread = strcasestr(text, "any thread");
    char *comment_end = strstr(text, "*/");
    text = comment_end ? comment_end + 2 : text;
    if (strpbrk(text, "{}#") || strstr(text, "typedef"))
        return;
    for (char *statement; (statement = strsep(&text, ";")) && text;)
        read_declaration(library, statement, is_for_any_thread);
}

void declarations_load(const char *library_path, const char *header) {
    void *library = dlopen(library_path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        errx(EXIT_FAILURE, "%s", dlerror());
    char *text = NULL;
    size_t capacity = 0;
    FILE *file = fopen(header, "r");
    if (!file || getdelim(&text, &capacity, '\0', file) < 0)
        err(EXIT_FAILURE, "%s", header);
    fclose(file);
    for (char *paragraph = text, *end; (end = strstr(paragraph, "\n\n")); paragraph = end + 2) {
        *end = '\0';
        read_paragraph(library, paragraph);
    }
    free(text);
}

static ffi_type *type_of(const struct variable *variable) {
    if (variable_is_pointer(variable))
        return &ffi_type_pointer;
    if (strcmp(variable->type, "int32_t") == 0)
        return &ffi_type_sint32;
    if (strcmp(variable->type, "int64_t") != 0 && strncmp(variable->type, "actium_", 7) != 0)
        errx(EXIT_FAILURE, "not every FFI can carry the %s of %s", variable->type, variable->name);
    return &ffi_type_sint64;
}

union value {
    int64_t wide;
    int32_t narrow;
    void *pointer;
    ffi_sarg result;
};

int64_t declaration_call(const struct declaration *declaration, const int64_t *arguments) {
    ffi_type *types[MAX_PARAMETERS];
    union value values[MAX_PARAMETERS];
    void *addresses[MAX_PARAMETERS];
    for (int at = 0; at < declaration->parameter_count; at++) {
        types[at] = type_of(&declaration->parameters[at]);
        addresses[at] = &values[at];
        if (types[at] == &ffi_type_pointer)
            values[at].pointer = (void *)(intptr_t)arguments[at];
        else if (types[at] == &ffi_type_sint32)
            values[at].narrow = (int32_t)arguments[at];
        else
            values[at].wide = arguments[at];
    }
    ffi_cif interface;
    ffi_type *result_type = type_of(&declaration->function);
    if (ffi_prep_cif(&interface, FFI_DEFAULT_ABI, (unsigned)declaration->parameter_count,
                     result_type, types) != FFI_OK)
        errx(EXIT_FAILURE, "libffi cannot call %s", declaration->function.name);
    union value result;
    ffi_call(&interface, declaration->address, &result, addresses);
    return result_type == &ffi_type_sint64 ? result.wide : result.result;
}

int64_t declaration_call_named(const char *name, const int64_t *arguments) {
    for (int at = 0; at < declaration_count; at++)
        if (strcmp(declarations[at].function.name, name) == 0)
            return declaration_call(&declarations[at], arguments);
    errx(EXIT_FAILURE, "the header does not declare %s", name);
}
