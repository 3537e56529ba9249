/* Request and reply: a task asks an account, and waits for each answer. */
#include "../../must.h"

#include <actium.h>
#include <inttypes.h>
#include <stdio.h>

static const int64_t TIMEOUT = 5000000000;

/* A message's tag says what it is, and its value is the amount. */
enum request { DEPOSIT, WITHDRAW, GET_BALANCE };
enum answer { BALANCE, REFUSED };

static int32_t account(actium_runtime *runtime, const actium_event *event) {
    if (event->type != ACTIUM_EVENT_MESSAGE)
        return ACTIUM_DONE;

    int64_t *balance = (int64_t *)(intptr_t)event->context;
    int64_t amount = event->message.value;
    enum answer answer = BALANCE;
    if (event->message.tag == DEPOSIT)
        *balance += amount;
    else if (event->message.tag == WITHDRAW && amount > *balance)
        answer = REFUSED;
    else if (event->message.tag == WITHDRAW)
        *balance -= amount;
    must(runtime, actium_reply(runtime, event->self, answer, *balance));
    return ACTIUM_DONE;
}

static actium_message ask(actium_runtime *runtime, actium_actor to, enum request request,
                          int64_t amount) {
    actium_event result;
    must(runtime, actium_wait(runtime, actium_ask(runtime, to, request, amount, TIMEOUT), &result));
    return result.message;
}

static void transact(actium_runtime *runtime, actium_actor to, enum request request,
                     int64_t amount) {
    actium_message answer = ask(runtime, to, request, amount);
    printf("%s %" PRId64 ": ", request == DEPOSIT ? "deposit" : "withdraw", amount);
    if (answer.tag == REFUSED)
        puts("refused");
    else
        printf("balance %" PRId64 "\n", answer.value);
}

static int32_t customer(actium_runtime *runtime, const actium_event *event) {
    actium_actor savings = event->context;
    transact(runtime, savings, DEPOSIT, 100);
    transact(runtime, savings, WITHDRAW, 30);
    transact(runtime, savings, WITHDRAW, 500);
    printf("final balance %" PRId64 "\n", ask(runtime, savings, GET_BALANCE, 0).value);
    return ACTIUM_DONE;
}

int main(void) {
    actium_runtime *runtime = NULL;
    must(NULL, actium_create(NULL, &runtime));

    int64_t balance = 0;
    actium_actor savings = must(runtime, actium_spawn(runtime, account, (intptr_t)&balance, NULL));
    /* With a stack, the task can wait in the middle of a function. Nobody needs its result. */
    actium_future task = actium_spawn_task(runtime, customer, savings, ACTIUM_WITH_STACK);
    actium_release(runtime, must(runtime, task));
    must(runtime, actium_run(runtime));

    must(runtime, actium_close(runtime));
    actium_destroy(runtime);
    return 0;
}
