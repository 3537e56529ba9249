/* hiredis and libpq against real servers. Run it through with-servers. */
#include "fixture.h"

#include <hiredis/hiredis.h>
#include <postgresql/libpq-fe.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { ACTORS = 50 };

static redisContext *shared_redis;
static PGconn *shared_postgres;
static int inside;
static int most_inside;
static int finished;

static long number_in(const char *text) {
    EXPECT(text != NULL);
    return strtol(text, NULL, 10);
}

static redisContext *open_redis(void) {
    redisContext *redis = redisConnect("127.0.0.1", (int)number_in(getenv("REDIS_PORT")));
    EXPECT(redis && !redis->err);
    return redis;
}

static PGconn *open_postgres(void) {
    PGconn *postgres =
        PQsetdbLogin("127.0.0.1", getenv("POSTGRES_PORT"), NULL, NULL, "actium", "actium", NULL);
    EXPECT_EQUAL(PQstatus(postgres), CONNECTION_OK);
    return postgres;
}

/* The integer in a reply, or in the last element of one. */
static long redis_number(redisReply *reply) {
    EXPECT(reply && reply->type != REDIS_REPLY_ERROR);
    const redisReply *last = reply->elements ? reply->element[reply->elements - 1] : reply;
    long number = last->type == REDIS_REPLY_STRING ? number_in(last->str) : (long)last->integer;
    freeReplyObject(reply);
    return number;
}

static long query(PGconn *postgres, const char *text, int64_t parameter) {
    char value[24];
    snprintf(value, sizeof value, "%ld", (long)parameter);
    PGresult *result =
        PQexecParams(postgres, text, parameter >= 0, NULL, (const char *[]){value}, NULL, NULL, 0);
    EXPECT(PQresultStatus(result) == PGRES_COMMAND_OK || PQresultStatus(result) == PGRES_TUPLES_OK);
    long number = PQntuples(result) ? number_in(PQgetvalue(result, 0, 0)) : 0;
    PQclear(result);
    return number;
}

static void count_inside(int change) {
    inside += change;
    most_inside = inside > most_inside ? inside : most_inside;
    finished += change < 0;
}

static void run_actors(actium_runtime *runtime, actium_callback behavior) {
    for (int i = 0; i < ACTORS; i++)
        EXPECT_OK(actium_tell(
            runtime, SPAWN(runtime, behavior, 0, .flags = NO_HOOKS | ACTIUM_WITH_STACK), 0, i));
    int64_t start = actium_now(runtime);
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(finished, ACTORS);
    if (most_inside > 1)
        printf("%d at once, in %ld ms\n", most_inside,
               (long)((actium_now(runtime) - start) / MILLISECOND));
    fflush(stdout);
}

static redisContext *own_redis[ACTORS];
static PGconn *own_postgres[ACTORS];

CALLBACK(redis_waiter) {
    redisContext *redis = own_redis[event->message.value];
    count_inside(1);
    EXPECT_EQUAL(redis_number(redisCommand(redis, "BLPOP nothing 0.2")), 0);
    count_inside(-1);
    EXPECT_EQUAL(redis_number(redisCommand(redis, "ECHO %d", (int)event->message.value)),
                 event->message.value);
    redisFree(redis);
    return ACTIUM_DONE;
}

TEST(ON_REACTOR, fifty_actors_wait_together_in_hiredis) {
    for (int i = 0; i < ACTORS; i++)
        own_redis[i] = open_redis();
    run_actors(fixture_open(kind), redis_waiter);
    EXPECT_EQUAL(most_inside, ACTORS);
}

CALLBACK(postgres_waiter) {
    PGconn *postgres = own_postgres[event->message.value];
    count_inside(1);
    EXPECT_EQUAL(query(postgres, "SELECT $1::int, pg_sleep(0.2)", event->message.value),
                 event->message.value);
    count_inside(-1);
    PQfinish(postgres);
    return ACTIUM_DONE;
}

TEST(ON_REACTOR, fifty_actors_wait_together_in_libpq) {
    for (int i = 0; i < ACTORS; i++)
        own_postgres[i] = open_postgres();
    run_actors(fixture_open(kind), postgres_waiter);
    EXPECT_EQUAL(most_inside, ACTORS);
}

CALLBACK(redis_sharer) {
    int number = (int)event->message.value;
    redis_number(redisCommand(shared_redis, "MULTI"));
    count_inside(1);
    redis_number(redisCommand(shared_redis, "INCRBY c-total %d", number));
    usleep(500);
    count_inside(-1);
    EXPECT_EQUAL(redis_number(redisCommand(shared_redis, "EXEC")), number * (number + 1) / 2);
    return ACTIUM_DONE;
}

TEST(ON_REACTOR, transactions_on_one_hiredis_connection_do_not_mix) {
    shared_redis = open_redis();
    redis_number(redisCommand(shared_redis, "DEL c-total"));
    run_actors(fixture_open(kind), redis_sharer);
    EXPECT_EQUAL(most_inside, 1);
    redisFree(shared_redis);
}

CALLBACK(postgres_sharer) {
    int64_t number = event->message.value;
    query(shared_postgres, "BEGIN", -1);
    count_inside(1);
    query(shared_postgres, "INSERT INTO numbers VALUES ($1)", number);
    usleep(500);
    EXPECT_EQUAL(query(shared_postgres, "SELECT count(*) FROM numbers", -1), (number + 1) / 2 + 1);
    count_inside(-1);
    query(shared_postgres, number % 2 ? "ROLLBACK" : "COMMIT", -1);
    return ACTIUM_DONE;
}

TEST(ON_REACTOR, transactions_on_one_libpq_connection_do_not_mix) {
    shared_postgres = open_postgres();
    query(shared_postgres, "CREATE TEMPORARY TABLE numbers (n int)", -1);
    run_actors(fixture_open(kind), postgres_sharer);
    EXPECT_EQUAL(query(shared_postgres, "SELECT sum(n) FROM numbers", -1), 600);
    PQfinish(shared_postgres);
}

CALLBACK(stopped_in_a_query) {
    shared_postgres = open_postgres();
    actium_cancel(runtime, *(actium_future *)event->context);
    EXPECT_EQUAL(query(shared_postgres, "SELECT 7, pg_sleep(0.05)", -1), 7);
    EXPECT_EQUAL(actium_wait(runtime, actium_sleep(runtime, HOUR), NULL), ACTIUM_CANCELLED);
    finished++;
    return ACTIUM_DONE;
}

TEST(ON_REACTOR, a_cancelled_query_finishes_and_leaves_its_connection_usable) {
    actium_runtime *runtime = fixture_open(kind);
    static actium_future task;
    task = actium_spawn_task(runtime, stopped_in_a_query, (intptr_t)&task, ACTIUM_WITH_STACK);
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(finished, 1);
    EXPECT_EQUAL(query(shared_postgres, "SELECT 8", -1), 8);
    PQfinish(shared_postgres);
}

CALLBACK(lock_wanter) {
    query(shared_postgres, "SELECT 0 FROM pg_advisory_xact_lock(1)", -1);
    EXPECT_EQUAL(finished++, 1);
    return ACTIUM_DONE;
}

CALLBACK(lock_holder) {
    PGconn *postgres = open_postgres();
    query(postgres, "SELECT 0 FROM pg_advisory_lock(1)", -1);
    EXPECT_OK(actium_defer(runtime, lock_wanter, 0));
    usleep(1000);
    finished++;
    PQfinish(postgres);
    return ACTIUM_DONE;
}

TEST(ON_REACTOR, a_query_that_blocks_gets_the_lock_that_a_parked_handler_holds) {
    actium_runtime *runtime = fixture_open(kind);
    shared_postgres = open_postgres();
    EXPECT_HANDLE(actium_spawn_task(runtime, lock_holder, 0, ACTIUM_WITH_STACK));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(finished, 2);
    PQfinish(shared_postgres);
}
