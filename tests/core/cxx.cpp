// The header is usable from C++, with lambdas as behaviours.
#include <actium.h>

#include <cstdlib>
#include <memory>

int main() {
    actium_runtime *created = nullptr;
    if (actium_create(nullptr, &created) != ACTIUM_OK)
        return EXIT_FAILURE;
    const std::unique_ptr<actium_runtime, decltype(&actium_destroy)> owner(created, actium_destroy);

    const auto doubler = [](actium_runtime *runtime, const actium_event *event) -> int32_t {
        if (event->type != ACTIUM_EVENT_MESSAGE)
            return ACTIUM_DONE;
        return actium_reply(runtime, event->self, 0, 2 * event->message.value);
    };
    const actium_actor actor = actium_spawn(created, doubler, 0, nullptr);
    const actium_future answer = actium_ask(created, actor, 0, 21, ACTIUM_NEVER);
    actium_event result{};
    const bool answered =
        actium_run(created) == ACTIUM_OK && actium_result(created, answer, 0, &result) == ACTIUM_OK;
    return answered && result.message.value == 42 ? EXIT_SUCCESS : EXIT_FAILURE;
}
