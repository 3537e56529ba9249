/* hiredis and libpq. Each puts a request in its connection's buffer before it makes any system
 * call, and the owner's next request would take that along. So the wait comes before the client's
 * own functions. */
#include "runtimes/reactor/hook/claim.h"

#ifdef ACTIUM_REACTOR

#include "runtimes/reactor/hook/imports.h"

#include <dlfcn.h>
#include <errno.h>

/* Every argument and result of these functions is a pointer or an integer, and travels as one word.
 * Passing on more words than a function takes is harmless. */
#define WORDS intptr_t b, intptr_t c, intptr_t d, intptr_t e, intptr_t f, intptr_t g, intptr_t h
typedef intptr_t (*client_function)(intptr_t connection, WORDS);

/* Each with the result that says that it failed. */
#define CLIENT_FUNCTIONS(X)                                                                        \
    X(redisvCommand, 0)                                                                            \
    X(redisCommandArgv, 0)                                                                         \
    X(redisvAppendCommand, -1)                                                                     \
    X(redisAppendCommandArgv, -1)                                                                  \
    X(redisAppendFormattedCommand, -1)                                                             \
    X(redisGetReply, -1)                                                                           \
    X(redisReconnect, -1)                                                                          \
    X(PQexec, 0)                                                                                   \
    X(PQexecParams, 0)                                                                             \
    X(PQprepare, 0)                                                                                \
    X(PQexecPrepared, 0)                                                                           \
    X(PQdescribePrepared, 0)                                                                       \
    X(PQdescribePortal, 0)                                                                         \
    X(PQsendQuery, 0)                                                                              \
    X(PQsendQueryParams, 0)                                                                        \
    X(PQsendPrepare, 0)                                                                            \
    X(PQsendQueryPrepared, 0)                                                                      \
    X(PQgetResult, 0)                                                                              \
    X(PQconsumeInput, 0)                                                                           \
    X(PQenterPipelineMode, 0)                                                                      \
    X(PQputCopyData, -1)                                                                           \
    X(PQputCopyEnd, -1)                                                                            \
    X(PQgetCopyData, -2)                                                                           \
    X(PQtransactionStatus, 4)                                                                      \
    X(PQreset, 0)

/* False, with errno set, if the call must fail. Otherwise leave() follows. */
static bool enter(intptr_t connection) {
    int error = ac_hooked.hooks && connection ? ac_claim_take(connection, USE_READ) : 0;
    if (error) {
        errno = error;
        return false;
    }
    struct caller *caller = ac_caller_existing();
    if (caller) {
        caller->client_calls++;
        caller->uses_database = true;
    }
    if (ac_hooked.hooks && !ac_hooked.database)
        ac_hooked.database = connection;
    return true;
}

static intptr_t leave(intptr_t connection, intptr_t result) {
    if (ac_hooked.database == connection)
        ac_hooked.database = 0;
    struct caller *caller = ac_caller_existing();
    if (caller && caller->client_calls)
        caller->client_calls--;
    return result;
}

#define DEFINE(name, failure)                                                                      \
    static client_function real_##name;                                                            \
    static intptr_t hooked_##name(intptr_t connection, WORDS) {                                    \
        return enter(connection) ? leave(connection, real_##name(connection, b, c, d, e, f, g, h)) \
                                 : (failure);                                                      \
    }
CLIENT_FUNCTIONS(DEFINE)

static void *(*real_redisCommand)(void *, const char *, ...);
static int (*real_redisAppendCommand)(void *, const char *, ...);
static void (*real_redisFree)(void *);
static void (*real_PQfinish)(void *);

/* Variable arguments can be passed on only to the function's twin that takes a list. */
static void *twin_of(void *function, const char *name, _Atomic(void *) *known) {
    Dl_info info;
    if (!*known && dladdr(function, &info))
        *known = dlsym(dlopen(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD), name);
    return *known;
}

static void *hooked_redisCommand(void *connection, const char *format, ...) {
    static _Atomic(void *) known;
    void *(*command)(void *, const char *, va_list) =
        twin_of(real_redisCommand, "redisvCommand", &known);
    if (!enter((intptr_t)connection))
        return NULL;
    va_list arguments;
    va_start(arguments, format);
    void *reply = command(connection, format, arguments);
    va_end(arguments);
    return (void *)leave((intptr_t)connection, (intptr_t)reply);
}

static int hooked_redisAppendCommand(void *connection, const char *format, ...) {
    static _Atomic(void *) known;
    int (*append)(void *, const char *, va_list) =
        twin_of(real_redisAppendCommand, "redisvAppendCommand", &known);
    if (!enter((intptr_t)connection))
        return -1;
    va_list arguments;
    va_start(arguments, format);
    int status = append(connection, format, arguments);
    va_end(arguments);
    return (int)leave((intptr_t)connection, status);
}

static void hooked_redisFree(void *connection) {
    if (ac_claim_end((intptr_t)connection) == 0)
        real_redisFree(connection);
}

static void hooked_PQfinish(void *connection) {
    if (ac_claim_end((intptr_t)connection) == 0)
        real_PQfinish(connection);
}

#define LIST(name, failure) AC_IMPORT(name),
const struct import ac_client_imports[] = {CLIENT_FUNCTIONS(LIST) AC_IMPORT(redisCommand),
                                           AC_IMPORT(redisAppendCommand),
                                           AC_IMPORT(redisFree),
                                           AC_IMPORT(PQfinish),
                                           {0}};

#endif
