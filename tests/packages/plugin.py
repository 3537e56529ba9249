def test_the_fixtures_are_found_with_no_setting(actium_runtime, actium_system):
    answer = actium_system.spawn(lambda ctx, word: ctx.reply(word)).ask("here")
    actium_runtime.drain()
    assert answer.result() == "here"
