/* Plays every scenario of a folder on one runtime, or under the explorer:
 * driver RUNTIME FOLDER
 * Each scenario is a Check case named "topic: name", so CK_RUN_CASE picks one. */
#include "performance.h"
#include "script.h"

#include <check.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In the order of actium_runtime_kind. */
static const char *const runtime_words[] = {"fiber", "step", "reactor", NULL};

static const char *runtime_word;
static json_t *scenarios;

static bool is_exploring(void) {
    return strcmp(runtime_word, "explorer") == 0;
}

START_TEST(the_trace_is_the_expected_one) {
    json_t *scenario = json_array_get(scenarios, (size_t)_i);
    if (is_exploring())
        performance_explore(scenario);
    else
        performance_give(scenario,
                         (actium_runtime_kind)word_as_choice(runtime_word, runtime_words));
}
END_TEST

static bool is_for_this_runtime(const json_t *scenario) {
    const json_t *runtimes = json_object_get(scenario, "runtimes");
    for (size_t at = 0; at < json_array_size(runtimes); at++)
        if (strcmp(json_string_value(json_array_get(runtimes, at)), runtime_word) == 0)
            return true;
    return !runtimes;
}

static void add_scenario(Suite *suite, const char *path, json_t *scenario) {
    const char *topic = strrchr(path, '/') + 1;
    json_t *name = json_sprintf("%.*s: %s", (int)strcspn(topic, "."), topic,
                                json_string_value(json_object_get(scenario, "name")));
    json_object_set_new(scenario, "name", name);
    int index = (int)json_array_size(scenarios);
    json_array_append(scenarios, scenario);
    TCase *tcase = tcase_create(json_string_value(name));
    tcase_add_loop_test(tcase, the_trace_is_the_expected_one, index, index + 1);
    suite_add_tcase(suite, tcase);
}

static void add_file(Suite *suite, const char *path) {
    json_error_t error;
    json_t *list = json_load_file(path, JSON_REJECT_DUPLICATES, &error);
    if (!list) {
        fprintf(stderr, "%s:%d: %s\n", path, error.line, error.text);
        exit(EXIT_FAILURE);
    }
    for (size_t at = 0; at < json_array_size(list); at++)
        if (is_for_this_runtime(json_array_get(list, at)))
            add_scenario(suite, path, json_array_get(list, at));
    json_decref(list);
}

int main(int count, char **arguments) {
    char pattern[LINE_SIZE];
    glob_t files;
    snprintf(pattern, sizeof pattern, "%s/*.json", count == 3 ? arguments[2] : "");
    if (count != 3 || glob(pattern, 0, NULL, &files) != 0) {
        fprintf(stderr, "usage: %s step|fiber|reactor|explorer FOLDER_OF_SCENARIOS\n",
                arguments[0]);
        return EXIT_FAILURE;
    }
    runtime_word = arguments[1];
    scenarios = json_array();
    Suite *suite = suite_create(runtime_word);
    for (size_t at = 0; at < files.gl_pathc; at++)
        add_file(suite, files.gl_pathv[at]);
    globfree(&files);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    json_decref(scenarios);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
