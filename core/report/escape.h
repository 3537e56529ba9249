/* Writing users' text so that it stays text. What is not UTF-8 becomes U+FFFD. */
#pragma once

#include <stdio.h>

/* With control characters as spaces. */
void ac_put_line(FILE *out, const char *text);
/* As a JSON string, with its quotes. */
void ac_put_json(FILE *out, const char *text);
void ac_put_mermaid(FILE *out, const char *text);
