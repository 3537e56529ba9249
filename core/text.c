#include "core/text.h"

#include <stdio.h>
#include <string.h>

void ac_text_add_list(struct text *text, const char *format, va_list arguments) {
    size_t room = sizeof text->bytes - text->size;
    int size = vsnprintf(text->bytes + text->size, room, format, arguments);
    if (size >= 0 && (size_t)size < room) {
        text->size += (size_t)size;
        return;
    }
    size_t end = sizeof text->bytes - sizeof "...";
    while (end > 0 && (text->bytes[end] & 0xc0) == 0x80)
        end--;
    memcpy(text->bytes + end, "...", sizeof "...");
    text->size = sizeof text->bytes - 1;
}

void ac_text_add(struct text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ac_text_add_list(text, format, arguments);
    va_end(arguments);
}

char *ac_text_copy_line(const char *text) {
    char *copy = strdup(text);
    for (char *at = copy; at && *at; at++)
        if ((unsigned char)*at < ' ' || *at == 0x7f)
            *at = ' ';
    return copy;
}
