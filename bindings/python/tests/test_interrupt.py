"""Signals, sent to real processes."""

import signal

import pytest
from marks import each_real_class

PROGRAM = """
    import signal, sys, threading, time, actium

    runtime = getattr(actium, sys.argv[1])()
    system = actium.ActorSystem("test", runtime)
    runtime.defer(lambda: print("ready"))
    {prepare}
    try:
        runtime.run()
    except KeyboardInterrupt:
        print("interrupted")
    answer = system.spawn(lambda ctx, message: ctx.reply("usable")).ask("?")
    runtime.run_for(0.01)
    print(answer.result(), system.failures.count)
    print(signal.getsignal(signal.SIGINT).__name__, signal.set_wakeup_fd(-1))
"""

SITUATIONS = {
    "a wait": "runtime.schedule_once(100, print)",
    "a blocked handler": "system.spawn(lambda ctx, message: time.sleep(100)).tell(1)",
    "a busy actor": "system.spawn(lambda ctx, message: ctx.self.tell(1)).tell(1)",
    "a wait, when another thread takes the signal": (
        "threading.Thread(target=time.sleep, args=[100], daemon=True).start();"
        "signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT]);"
        "runtime.schedule_once(100, print)"
    ),
}


def signal_when_ready(process, number):
    assert process.stdout.readline() == "ready\n"
    with pytest.raises(Exception, match="timed out"):
        process.wait(0.05)
    process.send_signal(number)
    return process.communicate(timeout=20)


@each_real_class
@pytest.mark.parametrize("situation", SITUATIONS)
def test_ctrl_c_raises_and_leaves_the_system_usable(python, kind, situation):
    process = python(PROGRAM.format(prepare=SITUATIONS[situation]), kind)
    output, _ = signal_when_ready(process, signal.SIGINT)
    assert output == "interrupted\nusable 0\ndefault_int_handler -1\n"


@each_real_class
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_serve_shuts_down_on_a_signal(python, kind, number):
    source = """
        import sys, actium

        class Service(actium.Actor):
            def receive(self, ctx, message):
                print("ready")

            def on_stop(self, ctx):
                print("stopped")

        with actium.ActorSystem("test", getattr(actium, sys.argv[1])()) as system:
            system.spawn(Service).tell("go")
            system.runtime.serve()
            print("served")
    """
    assert signal_when_ready(python(source, kind), number) == ("stopped\nserved\n", "")


@each_real_class
@pytest.mark.parametrize(("action", "status"), [("runtime.shutdown()", 0), ("sys.exit(3)", 3)])
def test_the_users_signal_handler_runs_during_a_wait(python, kind, action, status):
    source = f"""
        import signal, sys, actium

        runtime = getattr(actium, sys.argv[1])()
        signal.signal(signal.SIGUSR1, lambda *_: {action})
        runtime.defer(lambda: print("ready"))
        runtime.schedule_once(100, print)
        runtime.run()
    """
    process = python(source, kind)
    assert signal_when_ready(process, signal.SIGUSR1) == ("", "")
    assert process.returncode == status


def test_ctrl_c_ends_a_wait_for_another_threads_result(python):
    source = """
        import actium

        runtime = actium.FiberRuntime()
        never = runtime.deferred()
        runtime.serve_in_thread()
        try:
            print("ready")
            never.future.result()
        except KeyboardInterrupt:
            print("interrupted")
    """
    assert signal_when_ready(python(source), signal.SIGINT) == ("interrupted\n", "")


def test_an_exception_from_a_signal_handler_at_any_moment_leaves_the_system_usable(python):
    source = """
        import logging, random, signal, actium

        class Alarm(BaseException):
            pass

        class Busy(actium.Actor):
            async def receive(self, ctx, peer):
                ctx.stop(ctx.spawn(Busy))
                for _ in range(3):
                    peer.tell(0)
                await peer.ask(1)
                ctx.self.tell(peer)

        def ring(*_):
            raise Alarm

        def echo(ctx, number):
            if number:
                ctx.reply(number)

        signal.signal(signal.SIGALRM, ring)
        logging.disable()
        runtime, source = actium.FiberRuntime(), random.Random(1)
        with actium.ActorSystem("test", runtime) as system:
            peer = system.spawn(echo)
            for _ in range(500):
                busy = system.spawn(Busy)
                busy.tell(peer)
                try:
                    signal.setitimer(signal.ITIMER_REAL, source.uniform(1e-5, 1e-3))
                    runtime.run_for(0.002)
                except Alarm:
                    pass
                system.stop(busy)
                answer = peer.ask(1)
                runtime.run()
                assert answer.result() == 1 and not busy.is_alive()
            print(system.failures.count)
    """
    assert python(source).communicate(timeout=60)[0] == "0\n"
