#include "script.h"

#include <check.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WORDS = 16 };

/* What a line tells the script, besides ACTIUM_DONE to go on and ACTIUM_FAILED. */
enum { CANCELLED = -1 };

int64_t word_as_number(const char *word) {
    ck_assert_ptr_nonnull(word);
    char *end = NULL;
    int64_t number = strtoll(word, &end, 10);
    ck_assert_msg(end != word && !*end, "%s is no number", word);
    return number;
}

int64_t word_as_time(const char *word, int64_t never) {
    return strcmp(word, "never") == 0 ? never : word_as_number(word) * MILLISECOND;
}

int64_t word_as_choice(const char *word, const char *const *choices) {
    int64_t index = 0;
    while (choices[index] && strcmp(choices[index], word) != 0)
        index++;
    ck_assert_msg(choices[index], "%s is no choice", word);
    return index;
}

actium_message word_as_message(const char *word) {
    return (actium_message){.data = word, .size = (int64_t)strlen(word) + 1};
}

const char *word_of_reason(int64_t reason) {
    static const char *const words[] = {
        [ACTIUM_REASON_STOPPED] = "stopped",         [ACTIUM_REASON_OVERFLOW] = "overflow",
        [ACTIUM_REASON_UNHANDLED] = "unhandled",     [ACTIUM_REASON_LATE_REPLY] = "late_reply",
        [ACTIUM_REASON_UNREACHABLE] = "unreachable",
    };
    ck_assert(reason >= ACTIUM_REASON_STOPPED && reason <= ACTIUM_REASON_UNREACHABLE);
    return words[reason];
}

int64_t call_add(struct call *call, const char *format, ...) {
    size_t used = strlen(call->result);
    ck_assert_uint_lt(used + 1, sizeof call->result);
    call->result[used++] = ' ';
    va_list values;
    va_start(values, format);
    vsnprintf(call->result + used, sizeof call->result - used, format, values);
    va_end(values);
    return ACTIUM_OK;
}

int64_t call_add_number(struct call *call, int64_t number) {
    return number < 0 ? number : call_add(call, "%" PRId64, number);
}

int64_t call_add_truth(struct call *call, int64_t truth) {
    return truth < 0 ? truth : call_add(call, truth ? "true" : "false");
}

static void add_error(struct call *call, int64_t status) {
    call->result[0] = '\0';
    switch (status) {
    case ACTIUM_USER_ERROR:
    case ACTIUM_ACTOR_FAILED:
        call_add(call, "%s %s", actium_status_name(status),
                 error_text(call->error ? call->error : actium_last_error(call->runtime)));
        break;
    case ACTIUM_MAILBOX_FULL:
    case ACTIUM_TIMEOUT:
    case ACTIUM_ACTOR_STOPPED:
    case ACTIUM_UNHANDLED:
    case ACTIUM_DEADLOCK:
    case ACTIUM_INVALID_NAME:
    case ACTIUM_NAME_TAKEN:
    case ACTIUM_INVALID_ARGUMENT:
    case ACTIUM_CANCELLED:
        call_add(call, "%s", actium_status_name(status));
        break;
    default:
        call_add(call, "error");
    }
}

static void trace(const struct script *script, const char *const *words, const char *result) {
    char line[LINE_SIZE] = "";
    for (size_t used = 0; *words && used < sizeof line; words++)
        used += (size_t)snprintf(line + used, sizeof line - used, " %s", *words);
    json_array_append_new(script->stage->trace, json_sprintf("%s:%s%s%s", script->self, line,
                                                             *result ? " ->" : "", result));
}

static const struct operation *find_operation(const char *name) {
    const struct operation *lists[] = {actor_operations, future_operations, runtime_operations};
    for (size_t list = 0; list < sizeof lists / sizeof *lists; list++)
        for (const struct operation *operation = lists[list]; operation->name; operation++)
            if (strcmp(operation->name, name) == 0)
                return operation;
    ck_abort_msg("there is no operation %s", name);
}

static int32_t run_operation(struct script *script, const char *const *words) {
    struct call call = {.script = script,
                        .stage = script->stage,
                        .runtime = script->stage->runtime,
                        .words = words};
    int64_t status = find_operation(words[0])->run(&call);
    if (script->cancelled) {
        trace(script, (const char *const[]){"cancelled", NULL}, "");
        return CANCELLED;
    }
    if (status < 0)
        add_error(&call, status);
    if (*call.result)
        trace(script, words, call.result);
    return ACTIUM_DONE;
}

static int32_t run_words(struct script *script, const char *const *words) {
    ck_assert_ptr_nonnull(words[0]);
    if (strcmp(words[0], "log") == 0) {
        trace(script, words + 1, "");
        return ACTIUM_DONE;
    }
    if (strcmp(words[0], "fail") == 0)
        return actium_fail(script->stage->runtime, error_token(words[1]), words[1]);
    if (strcmp(words[0], "at") == 0)
        return word_as_number(words[1]) == script->run ? run_words(script, words + 2) : ACTIUM_DONE;
    if (strcmp(words[0], "repeat") != 0)
        return run_operation(script, words);
    int32_t outcome = ACTIUM_DONE;
    for (int64_t left = word_as_number(words[1]); left > 0 && outcome == ACTIUM_DONE; left--)
        outcome = run_words(script, words + 2);
    return outcome;
}

static const char *replace(const struct script *script, const char *word) {
    if (strcmp(word, "$self") == 0)
        return script->self;
    if (strcmp(word, "$message") == 0)
        return script->message;
    return strcmp(word, "$detail") == 0 ? script->detail : word;
}

static int32_t run_line(struct script *script, const char *line) {
    char text[LINE_SIZE];
    const char *words[MAX_WORDS + 1] = {text};
    snprintf(text, sizeof text, "%s", line);
    char *rest = text;
    for (int count = 0; rest && count < MAX_WORDS; count++)
        words[count] = replace(script, strsep(&rest, " "));
    ck_assert_msg(!rest, "too many words: %s", line);
    return run_words(script, words);
}

int32_t script_run(struct script *script, const json_t *scripts, const char *key,
                   const char *fallback) {
    const json_t *lines = json_object_get(scripts, key);
    script->run = stage_count_run(script->stage, script->self, key);
    int32_t outcome = !lines && fallback ? run_line(script, fallback) : ACTIUM_DONE;
    for (size_t at = 0; at < json_array_size(lines) && outcome == ACTIUM_DONE; at++)
        outcome = run_line(script, json_string_value(json_array_get(lines, at)));
    return outcome == CANCELLED ? ACTIUM_DONE : outcome;
}
