<?php

declare(strict_types=1);

namespace Actium\Tests;

use PHPUnit\Framework\TestCase;

/** exit(), signals and fork. */
final class ProcessTest extends TestCase
{
    private const IDLE = '$runtime->scheduleOnce(Duration::hours(1), "time"); echo "ready\n";';
    private const BUSY = '
        $sent = $got = 0;
        $ref = $system->spawn(function (Context $ctx, array $mail) use (&$got) {
            $mail[0] === $got++ or exit(9);
            $ctx->reply($mail);
        });
        $runtime->spawn(function () use ($ref, &$sent) {
            for (echo_ready(); true; $ref->ask([$sent++])->await());
        });
        function echo_ready() { echo "ready\n"; }';

    public static function runtimes(): array
    {
        return ['fiber' => ['FiberRuntime'], 'reactor' => ['ReactorRuntime']];
    }

    /** @dataProvider exits */
    public function testExitKeepsItsStatus(string $code): void
    {
        $errors = Program::onRuntime('FiberRuntime', '
            $runtime->spawn(fn () => $runtime->sleep(Duration::hours(1)));
            register_shutdown_function(fn () => print "shutdown function");' . $code . '
            $runtime->run();
        ')->expect('shutdown function', 3);
        self::assertSame('', $errors);
    }

    public static function exits(): array
    {
        return [
            'handler' => ['$system->spawn(fn () => exit(3))->tell(1);'],
            'after a wait' => ['$system->spawn(fn () => [$runtime->yield(), exit(3)])->tell(1);'],
            'timer' => ['$runtime->scheduleOnce(Duration::millis(1), fn () => exit(3));'],
            'nested start hook' => ['$system->spawn(fn ($ctx) => $ctx->spawn((new class extends Actor {
                public function onStart(Context $ctx): void { exit(3); }
                public function receive(Context $ctx, mixed $message): void {}
            })::class))->tell(1);'],
        ];
    }

    public function testAShutdownFunctionCanCloseTheSystemAfterExit(): void
    {
        Program::onRuntime('FiberRuntime', '
            register_shutdown_function($system->close(...));
            $system->spawn((new class extends Actor {
                public function receive(Context $ctx, mixed $message): void { exit(3); }
                public function onStop(Context $ctx): void { echo "stopped"; }
            })::class)->tell(1);
            $runtime->run();
        ')->expect('stopped', 3);
    }

    public function testAScriptMayEndWhileHandlersWait(): void
    {
        Program::onRuntime('FiberRuntime', '
            $system->spawn(function () use ($runtime) {
                try { $runtime->sleep(Duration::hours(1)); } finally { echo "cleaned"; $runtime->yield(); }
            })->tell(1);
            $runtime->runFor(Duration::millis(1));
        ')->expect('cleaned');
    }

    /** @dataProvider runtimes */
    public function testCtrlCEndsAProgramThatHasNoHandlerForIt(string $runtime): void
    {
        $program = self::ready($runtime, 'pcntl_signal(SIGINT, SIG_DFL);' . self::IDLE . '$runtime->run();');
        $program->signalWhileWaiting(SIGINT);
        $program->expect('', SIGINT);
    }

    /** @dataProvider signalModes */
    public function testASignalHandlerRunsDuringAWaitAndMayUseTheSystem(string $runtime, string $mode): void
    {
        $program = self::ready($runtime, $mode . '
            $ref = $system->spawn(function ($ctx, $word) use ($runtime) { echo $word; $runtime->shutdown(); });
            pcntl_signal(SIGUSR1, fn () => $ref->tell("told"));' . self::IDLE . '$runtime->run();');
        $program->signalWhileWaiting(SIGUSR1);
        $program->expect('told');
    }

    /** @dataProvider signalModes */
    public function testWhatASignalHandlerThrowsDuringAWaitEndsOnlyTheRun(string $runtime, string $mode): void
    {
        $program = self::ready($runtime, $mode . '
            pcntl_signal(SIGINT, fn () => throw new Exception("interrupted"));' . self::IDLE . '
            try { $runtime->run(); } catch (Exception $error) { echo $error->getMessage(); }
            $system->spawn(fn () => print " usable")->tell(1);
            $system->close();
            echo " ", $system->failures()->count;');
        $program->signalWhileWaiting(SIGINT);
        $program->expect('interrupted usable 0');
    }

    /**
     * Each handler raises the next signal, which PHP notes only once the dispatch is over: just before the wait.
     *
     * @dataProvider signalModes
     */
    public function testASignalJustBeforeTheWaitEndsIt(string $runtime, string $mode): void
    {
        $program = self::ready($runtime, $mode . '
            $left = 10;
            pcntl_signal(SIGUSR1, function () use ($runtime, &$left) {
                --$left > 0 ? posix_kill(getmypid(), SIGUSR1) : $runtime->shutdown();
            });' . self::IDLE . '
            $runtime->run();
            pcntl_sigprocmask(SIG_BLOCK, [SIGUSR2], $blocked);
            echo $left, json_encode($blocked);');
        $program->signalWhileWaiting(SIGUSR1);
        $program->expect('0[]');
    }

    public static function signalModes(): iterable
    {
        foreach (self::runtimes() as $name => [$runtime]) {
            yield "dispatched, $name" => [$runtime, ''];
            yield "asynchronous, $name" => [$runtime, 'pcntl_async_signals(true);'];
        }
    }

    public function testInterruptedEndsAStuckHandlerAndIsNoFailure(): void
    {
        $program = self::ready('FiberRuntime', '
            pcntl_async_signals(true);
            pcntl_signal(SIGINT, fn () => throw new Interrupted());
            $ref = $system->spawn(function ($ctx, $stuck) { echo $stuck ? "ready\n" : "usable"; while ($stuck); });
            $ref->tell(true);
            $ref->tell(false);
            try { $runtime->run(); } catch (Interrupted) { echo $system->failures()->count, " "; }
            $runtime->run();
            var_export(pcntl_async_signals());');
        $program->signal(SIGINT);
        $program->expect('0 usabletrue');
    }

    public function testAStormOfSignalHandlersThatUseTheSystemLosesNoMail(): void
    {
        $program = self::ready('FiberRuntime', '
            pcntl_async_signals(true);
            $signals = $told = 0;
            $class = (new class extends Actor { public function receive(Context $ctx, mixed $m): void {} })::class;
            $counter = $system->spawn(function () use (&$told) { ++$told; });
            pcntl_signal(SIGUSR1, function () use ($system, $class, $counter, &$signals) {
                $system->stop($system->spawn($class));
                $counter->tell([++$signals]);
            });
            pcntl_signal(SIGTERM, fn () => $runtime->shutdown(Duration::millis(200)));' . self::BUSY . '
            $runtime->run();
            var_export([$signals > 0, $signals - $told, $system->failures()->count] === [true, 0, 0]);');
        for ($count = 0; $count < 2000; ++$count) {
            $program->signal(SIGUSR1);
            usleep(50);
        }
        $program->signal(SIGTERM);
        $program->expect('true');
    }

    /** @dataProvider runtimes */
    public function testServeShutsDownOnSigtermAndPutsPhpsHandlerBack(string $runtime): void
    {
        $program = self::ready($runtime, '
            pcntl_signal(SIGTERM, fn () => print " mine");
            $runtime->defer(fn () => print "ready\n");
            $runtime->serve();
            echo "served";
            posix_kill(getmypid(), SIGTERM);
            pcntl_signal_dispatch();');
        $program->signalWhileWaiting(SIGTERM);
        $program->expect('served mine');
    }

    /** @dataProvider runtimes */
    public function testAForkedChildIsRefusedAndMayMakeItsOwnRuntime(string $runtime): void
    {
        Program::onRuntime($runtime, '
            $ref = $system->spawn(fn ($ctx, $word) => print $word);
            $ref->tell("parent");
            if (pcntl_fork() === 0) {
                foreach ([fn () => $ref->tell("lost"), fn () => $ref->ask("lost"), $runtime->run(...)] as $call) {
                    try { $call(); } catch (Actium\ActiumError $error) { echo $error->getMessage(), "\n"; }
                }
                $own = new ($runtime::class)();
                $own->defer(fn () => print "child ");
                $own->run();
                exit(4);
            }
            pcntl_wait($status);
            echo pcntl_wexitstatus($status), " ";
            $runtime->run();
        ')->expect("%Sfork%S\n%Sfork%S\n%Sfork%S\nchild 4 parent");
    }

    public function testAStrictErrorHandlerSeesNoWarningOfOurs(): void
    {
        Program::start('
            set_error_handler(fn ($level, $text) => exit($text));
            $runtime = new FiberRuntime();
            for ($count = 0; $count < 3000; ++$count) {
                $runtime->spawn($runtime->yield(...));
            }
            $runtime->run();
            echo "quiet";
        ', ['open_basedir=' . realpath(Program::ROOT . '/../..') . ':/usr'])->expect('quiet');
    }

    private static function ready(string $runtime, string $code): Program
    {
        $program = Program::onRuntime($runtime, $code);
        self::assertSame("ready\n", $program->readLine());

        return $program;
    }
}
