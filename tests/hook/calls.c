/* Hooked calls in C, with no server. */
#include "fixture.h"

#include <arpa/inet.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

static char trace[64];
static int ends[2];
static int other_ends[2];

static int32_t note(char letter) {
    trace[strlen(trace)] = letter;
    return ACTIUM_DONE;
}

static actium_future start(actium_runtime *runtime, actium_callback task, int64_t context) {
    return EXPECT_HANDLE(actium_spawn_task(runtime, task, context, ACTIUM_WITH_STACK));
}

static void expect_trace(actium_runtime *runtime, const char *expected) {
    EXPECT_OK(actium_run(runtime));
    ck_assert_str_eq(trace, expected);
}

CALLBACK(bystander) {
    return note('b');
}

static void *sleep_on_thread(void *unused) {
    usleep(1000);
    return unused;
}

enum { WAYS_TO_SLEEP = 6 };

CALLBACK(sleeper) {
    struct timespec time = {0, 2 * MILLISECOND};
    int64_t before = actium_now(runtime);
    switch (event->context) {
    case 0:
        EXPECT_EQUAL(usleep(2000), 0);
        break;
    case 1:
        EXPECT_EQUAL(nanosleep(&time, NULL), 0);
        break;
    case 2:
        EXPECT_EQUAL(clock_nanosleep(CLOCK_MONOTONIC, 0, &time, NULL), 0);
        break;
    case 3:
        EXPECT_EQUAL(poll(NULL, 0, 2), 0);
        break;
    case 4:
        EXPECT_EQUAL(ppoll(NULL, 0, &time, NULL), 0);
        break;
    default:
        EXPECT_EQUAL(select(0, NULL, NULL, NULL, &(struct timeval){0, 2000}), 0);
    }
    EXPECT(actium_now(runtime) - before >= 2 * MILLISECOND);
    return note('s');
}

TEST(ON_REACTOR, every_kind_of_sleep_suspends_only_its_caller) {
    actium_runtime *runtime = fixture_open(kind);
    for (int way = 0; way < WAYS_TO_SLEEP; way++)
        start(runtime, sleeper, way);
    start(runtime, bystander, 0);
    expect_trace(runtime, "bssssss");
}

TEST(ON_REAL_CLOCKS, with_the_hook_off_a_sleep_blocks) {
    int64_t flags = kind == ACTIUM_RUNTIME_REACTOR ? ACTIUM_NO_COROUTINE_HOOK : 0;
    actium_runtime *runtime =
        fixture_open_with((actium_runtime_options){.kind = kind, .flags = flags});
    start(runtime, sleeper, 0);
    start(runtime, bystander, 0);
    expect_trace(runtime, "sb");
}

static void *usleep_slot(void) {
    static volatile int anew;
    return anew ? NULL : (void *)usleep;
}

TEST(ON_REACTOR, nothing_is_rewritten_until_a_callback_has_a_stack) {
    void *real = dlsym(RTLD_DEFAULT, "usleep");
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_OK(actium_defer(runtime, sleeper, 0));
    EXPECT_OK(actium_defer(runtime, bystander, 0));
    expect_trace(runtime, "sb");
    void *(*volatile read_slot)(void) = usleep_slot;
    EXPECT(read_slot() == real);
    start(runtime, bystander, 0);
    EXPECT_OK(actium_run(runtime));
    EXPECT(read_slot() != real);
}

static int count_sealed_maps(void) {
    FILE *maps = fopen("/proc/self/maps", "r");
    int count = 0;
    for (char line[1024]; fgets(line, sizeof line, maps);)
        count += strstr(line, " r--p ") != NULL;
    fclose(maps);
    return count;
}

TEST(ON_REACTOR, pages_of_import_slots_are_read_only_again) {
    actium_runtime *runtime = fixture_open(kind);
    int before = count_sealed_maps();
    start(runtime, sleeper, 0);
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(count_sealed_maps(), before);
}

CALLBACK(thread_starter) {
    pthread_t thread;
    EXPECT_EQUAL(pthread_create(&thread, NULL, sleep_on_thread, NULL), 0);
    pthread_join(thread, NULL);
    return note('t');
}

TEST(ON_REACTOR, calls_on_other_threads_are_left_alone) {
    actium_runtime *runtime = fixture_open(kind);
    start(runtime, thread_starter, 0);
    start(runtime, bystander, 0);
    expect_trace(runtime, "tb");
}

/* The name has no folder, so it is found only through this program's run path. */
CALLBACK(plugin_user) {
    void *plugin = dlopen("libhook-plugin.so", RTLD_LAZY);
    EXPECT(plugin != NULL);
    int (*nap)(void) = dlsym(plugin, "nap");
    EXPECT_EQUAL(nap(), 0);
    return note('p');
}

TEST(ON_REACTOR, a_library_that_loads_later_is_hooked) {
    actium_runtime *runtime = fixture_open(kind);
    start(runtime, plugin_user, 0);
    start(runtime, bystander, 0);
    expect_trace(runtime, "bp");
}

CALLBACK(day_sleeper) {
    EXPECT_EQUAL(sleep(24 * 3600), 0);
    return note('d');
}

TEST(ON_STEP, hooked_sleeps_take_virtual_time) {
    actium_runtime *runtime =
        fixture_open_with((actium_runtime_options){.kind = kind, .flags = ACTIUM_HOOK_SLEEPS});
    start(runtime, day_sleeper, 0);
    start(runtime, sleeper, 0);
    expect_trace(runtime, "sd");
    EXPECT_EQUAL(actium_now(runtime), 24 * HOUR);
}

CALLBACK(endless_sleeper) {
    while (usleep(1000) == 0) {
    }
    EXPECT_EQUAL(errno, ECANCELED);
    return note('c');
}

TEST(ON_REACTOR, a_cancelled_call_fails_with_ecanceled) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future task = start(runtime, endless_sleeper, 0);
    EXPECT_OK(actium_run_for(runtime, 5 * MILLISECOND));
    EXPECT_EQUAL(actium_cancel(runtime, task), 1);
    expect_trace(runtime, "c");
}

TEST(ON_REACTOR, destroying_the_runtime_ends_parked_calls) {
    actium_runtime *runtime = fixture_open(kind);
    start(runtime, endless_sleeper, 0);
    EXPECT_OK(actium_run_for(runtime, 5 * MILLISECOND));
    fixture_destroy();
    ck_assert_str_eq(trace, "c");
}

CALLBACK(slow_starter) {
    if (event->type != ACTIUM_EVENT_START)
        return ACTIUM_DONE;
    usleep(1000);
    return actium_fail(runtime, 0, "no database");
}

TEST(ON_REACTOR, a_start_hook_that_fails_after_a_blocking_call_still_fails_the_spawn) {
    actium_runtime *runtime = fixture_open(kind);
    actium_spawn_options options = {.size = sizeof options, .flags = ACTIUM_WITH_STACK};
    EXPECT_EQUAL(actium_spawn(runtime, slow_starter, 0, &options), ACTIUM_USER_ERROR);
}

enum { BULK = 4 << 20 };

CALLBACK(bulk_writer) {
    unsigned char *bytes = malloc(BULK);
    for (int i = 0; i < BULK; i++)
        bytes[i] = (unsigned char)(i % 251);
    EXPECT_EQUAL(write((int)event->context, bytes, BULK), BULK);
    free(bytes);
    EXPECT_EQUAL(close((int)event->context), 0);
    return note('w');
}

CALLBACK(bulk_reader) {
    unsigned char bytes[5000];
    int total = 0;
    for (ssize_t size; (size = read((int)event->context, bytes, sizeof bytes)) > 0;)
        for (int i = 0; i < size; i++)
            EXPECT_EQUAL(bytes[i], total++ % 251);
    EXPECT_EQUAL(total, BULK);
    return note('r');
}

TEST(ON_REACTOR, a_blocking_write_to_a_pipe_writes_everything) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_EQUAL(pipe(ends), 0);
    start(runtime, bulk_reader, ends[0]);
    start(runtime, bulk_writer, ends[1]);
    expect_trace(runtime, "wr");
}

static struct sockaddr_in place = {.sin_family = AF_INET};

CALLBACK(server) {
    actium_event connection = {.context = accept((int)event->context, NULL, NULL)};
    return bulk_reader(runtime, &connection);
}

CALLBACK(client) {
    actium_event connection = {.context = socket(AF_INET, SOCK_STREAM, 0)};
    if (connect((int)connection.context, (struct sockaddr *)&place, sizeof place) != 0)
        return note(errno == ECONNREFUSED ? 'x' : '?');
    EXPECT(!(fcntl((int)connection.context, F_GETFL) & O_NONBLOCK));
    return bulk_writer(runtime, &connection);
}

TEST(ON_REACTOR, blocking_sockets_accept_connect_and_carry_every_byte) {
    actium_runtime *runtime = fixture_open(kind);
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    place.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    EXPECT_EQUAL(bind(listener, (struct sockaddr *)&place, sizeof place), 0);
    getsockname(listener, (struct sockaddr *)&place, &(socklen_t){sizeof place});
    start(runtime, client, 0);
    expect_trace(runtime, "x");
    EXPECT_EQUAL(listen(listener, 1), 0);
    start(runtime, server, listener);
    start(runtime, client, 0);
    expect_trace(runtime, "xwr");
}

CALLBACK(impatient_reader) {
    struct timeval time = {0, 5000};
    setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &time, sizeof time);
    char byte;
    EXPECT_EQUAL(recv(ends[0], &byte, 1, 0), -1);
    EXPECT_EQUAL(errno, EAGAIN);
    return note('i');
}

TEST(ON_REACTOR, a_sockets_own_timeout_holds) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_EQUAL(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    start(runtime, impatient_reader, 0);
    start(runtime, bystander, 0);
    expect_trace(runtime, "bi");
}

CALLBACK(looker) {
    struct addrinfo *found = NULL;
    EXPECT_EQUAL(getaddrinfo("localhost", "80", &(struct addrinfo){.ai_family = AF_INET}, &found),
                 0);
    EXPECT_EQUAL(((struct sockaddr_in *)found->ai_addr)->sin_addr.s_addr, htonl(INADDR_LOOPBACK));
    freeaddrinfo(found);
    return note('l');
}

TEST(ON_REACTOR, a_name_lookup_suspends_only_its_caller) {
    actium_runtime *runtime = fixture_open(kind);
    start(runtime, looker, 0);
    start(runtime, bystander, 0);
    expect_trace(runtime, "bl");
}

/* Its letter goes round a socket pair, with a pause in which another could take it. */
CALLBACK(exchanger) {
    char letter = (char)event->context;
    EXPECT_EQUAL(write(ends[0], &letter, 1), 1);
    usleep(1000 * ('d' - letter));
    EXPECT_EQUAL(read(ends[1], &letter, 1), 1);
    EXPECT_EQUAL(letter, event->context);
    return note(letter);
}

TEST(ON_REACTOR, handlers_take_a_shared_connection_in_turn) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_EQUAL(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    for (int letter = 'a'; letter <= 'c'; letter++)
        start(runtime, exchanger, letter);
    expect_trace(runtime, "abc");
}

TEST(ON_REACTOR, code_that_cannot_wait_has_the_owner_finish_first) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_EQUAL(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    start(runtime, exchanger, 'a');
    start(runtime, exchanger, 'b');
    EXPECT_OK(actium_defer(runtime, exchanger, 'c'));
    expect_trace(runtime, "acb");
}

CALLBACK(closer) {
    EXPECT_EQUAL(close(ends[0]), 0);
    return note('x');
}

TEST(ON_REACTOR, a_connection_is_not_closed_under_its_owner) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_EQUAL(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    start(runtime, exchanger, 'a');
    start(runtime, closer, 0);
    expect_trace(runtime, "ax");
}

CALLBACK(awaiter) {
    EXPECT_OK(actium_hook_claim(runtime, ends));
    EXPECT_OK(actium_wait(runtime, actium_sleep(runtime, event->context), NULL));
    return note(event->context ? 'l' : 's');
}

TEST(ON_REACTOR, an_explicit_wait_gives_connections_up) {
    actium_runtime *runtime = fixture_open(kind);
    start(runtime, awaiter, 200 * MILLISECOND);
    start(runtime, awaiter, 0);
    expect_trace(runtime, "sl");
}

CALLBACK(crosser) {
    EXPECT_OK(actium_hook_claim(runtime, event->context ? ends : other_ends));
    usleep(1000);
    int32_t status = actium_hook_claim(runtime, event->context ? other_ends : ends);
    if (status == ACTIUM_OK)
        return note('o');
    EXPECT_EQUAL(status, ACTIUM_DEADLOCK);
    EXPECT_TEXT(actium_explain(runtime, status), "task 2 waits for a connection that task 1 has");
    return note('d');
}

TEST(ON_REACTOR, a_circle_of_waits_for_connections_is_a_deadlock_error) {
    actium_runtime *runtime = fixture_open(kind);
    start(runtime, crosser, 0);
    start(runtime, crosser, 1);
    expect_trace(runtime, "do");
}
