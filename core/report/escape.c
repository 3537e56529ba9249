#include "core/report/escape.h"

#include "core/text.h"

#include <stdbool.h>
#include <string.h>

/* Writes a character in another way and returns true, or leaves it to be written as it is. */
typedef bool (*escape)(FILE *out, int32_t code, int32_t previous);

static void put(FILE *out, const char *text, escape escape_one) {
    const unsigned char *at = (const unsigned char *)text;
    const unsigned char *end = at + strlen(text);
    for (int32_t previous = 0; at < end;) {
        const unsigned char *start = at;
        int32_t code = ac_text_decode(&at, end);
        if (code < 0)
            fputs("\xef\xbf\xbd", out);
        else if (!escape_one(out, code, previous))
            fwrite(start, 1, (size_t)(at - start), out);
        previous = code;
    }
}

static bool is_control(int32_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || code == 0x2028 || code == 0x2029;
}

static bool escape_line(FILE *out, int32_t code, int32_t previous) {
    (void)previous;
    return is_control(code) && fputc(' ', out);
}

void ac_put_line(FILE *out, const char *text) {
    put(out, text, escape_line);
}

static bool escape_json(FILE *out, int32_t code, int32_t previous) {
    (void)previous;
    return (is_control(code) || code == '"' || code == '\\') &&
           fprintf(out, "\\u%04x", (unsigned)code);
}

void ac_put_json(FILE *out, const char *text) {
    fputc('"', out);
    put(out, text, escape_json);
    fputc('"', out);
}

/* Nearly every sign means something somewhere in Mermaid, so only a few are let through. "$$" would
 * begin a formula, and U+FB02 is what Mermaid itself marks entities with. */
static bool escape_mermaid(FILE *out, int32_t code, int32_t previous) {
    /* Mermaid trims spaces, and takes a text of nothing else for none. */
    if (is_control(code) || code == ' ')
        return fputs(previous ? " " : "#32;", out) >= 0;
    bool is_plain = code > 0x7f ? code != 0xfb02 && code != 0xb6
                                : (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z');
    is_plain |= code < 0x7f && strchr("0123456789/_.,()='", code);
    is_plain |= code == '$' && previous != '$';
    return !is_plain && fprintf(out, "#%d;", (int)code);
}

void ac_put_mermaid(FILE *out, const char *text) {
    put(out, text, escape_mermaid);
}
