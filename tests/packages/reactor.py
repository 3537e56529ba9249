from importlib.metadata import version

from actium import ActorSystem, ReactorRuntime

runtime = ReactorRuntime()
with ActorSystem("installed", runtime) as system:
    doubler = system.spawn(lambda ctx, number: ctx.reply(2 * number))
    answer = doubler.ask(21)
    runtime.run()
    print(answer.result(), "from", version("actium"))
