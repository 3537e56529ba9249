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

int32_t ac_text_decode(const unsigned char **at, const unsigned char *end) {
    static const int32_t least[] = {0, 0x80, 0x800, 0x10000};
    int32_t code = *(*at)++;
    if (code < 0x80)
        return code;
    int more = (code >= 0xc0) + (code >= 0xe0) + (code >= 0xf0);
    if (more == 0 || code >= 0xf8 || end - *at < more)
        return -1;
    code &= 0x3f >> more;
    for (int i = 0; i < more; i++, (*at)++) {
        if ((**at & 0xc0) != 0x80)
            return -1;
        code = code << 6 | (**at & 0x3f);
    }
    return code < least[more] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000) ? -1 : code;
}
