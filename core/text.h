/* Sentences of bounded length, for errors and logs. */
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#define AC_PRINTF(position) __attribute__((format(printf, position, (position) + 1)))

struct text {
    size_t size;
    char bytes[2048];
};

/* Appends. What does not fit is cut off, between two characters. */
void ac_text_add(struct text *text, const char *format, ...) AC_PRINTF(2);
void ac_text_add_list(struct text *text, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* Decodes one character and moves past it. Returns -1 for what is not UTF-8. */
int32_t ac_text_decode(const unsigned char **at, const unsigned char *end);

/* A copy on the heap in which control characters are spaces, so that it stays one line. */
char *ac_text_copy_line(const char *text);
