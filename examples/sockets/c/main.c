/* Three tasks on one thread each wait on a socket of their own, while a fourth writes to them. */
#include "../../must.h"

#include <actium.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static const int64_t MS = 1000000;

enum { LINES = 3 };
enum { READ_END, WRITE_END };

typedef struct {
    int number;
    const char *word;
    int ends[2];
} line;

static int32_t reader(actium_runtime *runtime, const actium_event *event) {
    const line *own = (const line *)(intptr_t)event->context;
    must(runtime, actium_wait(runtime, actium_readable(runtime, own->ends[READ_END]), NULL));

    char word[16];
    ssize_t size = read(own->ends[READ_END], word, sizeof word);
    if (size < 0)
        return actium_fail(runtime, 0, strerror(errno));
    printf("reader %d got: %.*s\n", own->number, (int)size, word);
    return ACTIUM_DONE;
}

static int32_t writer(actium_runtime *runtime, const actium_event *event) {
    const line *lines = (const line *)(intptr_t)event->context;
    const line *order[LINES] = {&lines[2], &lines[0], &lines[1]};
    for (int i = 0; i < LINES; i++) {
        must(runtime, actium_wait(runtime, actium_sleep(runtime, 20 * MS), NULL));
        if (write(order[i]->ends[WRITE_END], order[i]->word, strlen(order[i]->word)) < 0)
            return actium_fail(runtime, 0, strerror(errno));
    }
    return ACTIUM_DONE;
}

/* Nobody reads these tasks' results, so a failure in one becomes the result of actium_run(). */
static void start_task(actium_runtime *runtime, actium_callback task, line *context) {
    actium_future result = actium_spawn_task(runtime, task, (intptr_t)context, ACTIUM_WITH_STACK);
    actium_release(runtime, must(runtime, result));
}

int main(void) {
    line lines[LINES] = {{1, "alpha", {0}}, {2, "beta", {0}}, {3, "gamma", {0}}};
    for (int i = 0; i < LINES; i++) {
        if (socketpair(AF_UNIX, SOCK_STREAM, 0, lines[i].ends) < 0) {
            perror("socketpair");
            return 1;
        }
    }

    actium_runtime *runtime = NULL;
    must(NULL, actium_create(NULL, &runtime));
    for (int i = 0; i < LINES; i++)
        start_task(runtime, reader, &lines[i]);
    start_task(runtime, writer, lines);
    must(runtime, actium_run(runtime));

    must(runtime, actium_close(runtime));
    actium_destroy(runtime);
    return 0;
}
