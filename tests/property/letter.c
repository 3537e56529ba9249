#include "letter.h"

#include "program.h"

#include <string.h>

enum { MAX_LETTERS = 8192 };

static struct letter letters[MAX_LETTERS];
static int64_t first_token, counts[PLACES];

void letters_reset(void) {
    first_token = 0;
    memset(counts, 0, sizeof counts);
}

struct letter *letter_of(int64_t token) {
    HOLDS(token >= first_token && token < first_token + MAX_LETTERS);
    return &letters[token - first_token];
}

int64_t letter_new(struct letter letter) {
    int64_t token = ledger_issue();
    first_token = first_token ? first_token : token;
    *letter_of(token) = letter;
    counts[letter.place]++;
    return token;
}

int64_t letters_in(enum place place) {
    return counts[place];
}

void letter_move(int64_t token, enum place place) {
    counts[letter_of(token)->place]--;
    counts[place]++;
    letter_of(token)->place = place;
}

void letter_end(int64_t token) {
    HOLDS(letter_of(token)->place != GONE);
    letter_move(token, GONE);
    ledger_return(token);
}

int64_t letter_keep_if_refused(int64_t token, int64_t status) {
    if (status < 0)
        letter_end(token);
    return status;
}

void letter_was_delivered(const actium_event *event) {
    enum place place = letter_of(event->message.value)->place;
    HOLDS(place == TICK || (place <= SENDING && !event->detail));
    if (!event->detail)
        letter_move(event->message.value, HANDLING);
}

void letter_died(const actium_event *event) {
    HOLDS(letter_of(event->message.value)->place <= ANSWER);
    letter_move(event->message.value, DEAD);
}

void letter_was_released(const actium_event *event) {
    const struct letter *letter = letter_of(event->message.value);
    HOLDS(letter->place != HANDLING);
    HOLDS(letter->place > SENDING || letter->may_vanish || program.lacks_memory ||
          program.explorer);
    letter_end(event->message.value);
}

void letter_was_read(const actium_event *result) {
    HOLDS(result->error == 0 || letter_of(result->error)->place == ERROR);
    if (result->detail != ACTIUM_OK || result->message.tag >= 0)
        return;
    enum place place = letter_of(result->message.value)->place;
    HOLDS(place == ANSWER || place == GONE);
    if (place == ANSWER)
        letter_end(result->message.value);
}
