<?php

declare(strict_types=1);

namespace Actium\Tests\Hook;

/** Places where a call has to block. */
final class ObstacleTest extends HookTestCase
{
    /** Each runs $nap. */
    public function obstacles(): array
    {
        return [
            'an output buffer' => ['ob_start(); $nap(); ob_end_flush();'],
            'a destructor' => ['new class ($nap) {
                function __construct(public $nap) {}
                function __destruct() { ($this->nap)(); }
            };'],
            'a signal handler' => ['pcntl_signal(SIGUSR1, $nap); posix_kill(getmypid(), SIGUSR1);
                pcntl_signal_dispatch();'],
            'an include' => ['$file = tmpfile(); fwrite($file, \'<?php $nap();\');
                include stream_get_meta_data($file)["uri"];'],
            'a foreign Fiber' => ['(new Fiber($nap))->start();'],
            'an error handler of its own' => ['set_error_handler(fn () => true); $nap(); restore_error_handler();'],
            'a file lock' => ['$file = fopen(__FILE__, "r"); flock($file, LOCK_EX); $nap();'],
            'a semaphore' => ['$lock = sem_get(0); sem_acquire($lock); $nap(); sem_remove($lock);'],
            'a callback of PHP that has state' => ['$list = [1, 2]; usort($list, fn () => (int) $nap());'],
        ];
    }

    /** @dataProvider obstacles */
    public function testNoOtherHandlerRunsInside(string $obstacle): void
    {
        self::expectEitherWay('ab', '
            $nap = function () { usleep(2000); echo "a"; };
            handle(function () use ($nap) { ' . $obstacle . ' });
            handle(fn () => print "b");
            $runtime->run();
        ');
    }

    public function testTwoActorsCanAutoloadOneClass(): void
    {
        self::expectEitherWay('11', '
            spl_autoload_register(function () {
                usleep(2000);
                class Late { const ONE = 1; }
            });
            handle(fn () => print Late::ONE);
            handle(fn () => print Late::ONE);
            $runtime->run();
        ');
    }

    public function testFilesAndStandardOutputDoNotMakeHandlersWaitForEachOther(): void
    {
        self::expect('abAB', '
            $log = tmpfile();
            $work = function ($letter) use ($log) {
                fwrite($log, $letter);
                fwrite(STDOUT, $letter);
                usleep(20_000);
                echo strtoupper($letter);
            };
            handle($work, "a");
            handle($work, "b");
            $runtime->run();
        ');
    }

    public function testADescriptorsNumberIsFreeOnceItIsClosed(): void
    {
        self::expect('ba', '
            $closed = $runtime->deferred();
            $read = function () { $pipe = popen("echo", "r"); fgets($pipe); pclose($pipe); };
            handle(function () use ($read, $closed, &$done) {
                $read();
                $closed->resolve();
                while (!$done) { usleep(1000); }
                echo "a";
            });
            handle(function () use ($read, $closed, &$done) { $closed->await(); $read(); $done = print "b"; });
            $runtime->run();
        ');
    }

    public function testAnErrorHandlerForTheWholeProgramIsNoObstacle(): void
    {
        self::expect('ba', '
            set_error_handler(fn ($level, $text) => throw new ErrorException($text));
            [$runtime, $system] = start();
            handle(function () { usleep(1000); echo "a"; });
            handle(fn () => print "b");
            $runtime->run();
        ');
    }

    public function testWithNoRoomForAFiberCallsBlock(): void
    {
        self::expect('3000', '
            $done = 0;
            for ($n = 0; $n < 3000; ++$n) {
                handle(function () use (&$done) { usleep(100); ++$done; });
            }
            $runtime->run();
            echo $done;
        ', 0, ['memory_limit=16M']);
    }

    public function testAtTheLimitOnCoroutinesCallsBlock(): void
    {
        self::expect('50', '
            $runtime = new ReactorRuntime(new ReactorConfig(maxCoroutines: 3));
            $system = Actium\ActorSystem::create("small", $runtime);
            echo array_sum(fifty(function () { usleep(100); return 1; }));
        ');
    }

    public function testAStartHookThatFailsAfterABlockingCallFailsTheSpawn(): void
    {
        self::expectEitherWay('no database', '
            class Starter extends Actor {
                function onStart(Context $ctx): void { usleep(1000); throw new Exception("no database"); }
                function receive(Context $ctx, mixed $message): void {}
            }
            try { $system->spawn(Starter::class); } catch (Exception $error) { echo $error->getMessage(); }
        ');
    }

    public function testAStatementThatAnExceptionFreesIsNoFatalError(): void
    {
        self::expectEitherWay('caught', '
            $pdo = postgres();
            $work = function () use ($pdo) { $s = $pdo->prepare("SELECT 1"); $s->execute(); throw new Exception(); };
            handle(function () use ($work) { try { $work(); } catch (Exception) { echo "caught"; } });
            $runtime->run();
        ');
    }

    public function testAnAsynchronousSignalHandlerNeverRunsInsideTheHooksCallback(): void
    {
        self::expect('signals: yes, inside: 0', '
            pcntl_async_signals(true);
            $signals = $inside = 0;
            pcntl_signal(SIGUSR1, function () use (&$signals, &$inside) {
                ++$signals;
                $classes = array_column(debug_backtrace(DEBUG_BACKTRACE_IGNORE_ARGS), "class");
                $inside += (int) in_array(Actium\Hook\Hook::class, $classes);
            });
            $sender = proc_open(["sh", "-c", "while kill -USR1 " . getmypid() . "; do sleep 0; done"], [], $pipes);
            handle(function () use (&$signals) {
                while ($signals < 300) { usleep(1); }
            });
            $runtime->run();
            proc_terminate($sender);
            proc_close($sender);
            echo "signals: ", $signals ? "yes" : "no", ", inside: $inside";
        ');
    }

    public function testASignalHandlerThatExitsKeepsItsStatus(): void
    {
        self::expect('', '
            pcntl_async_signals(true);
            pcntl_signal(SIGALRM, fn () => exit(7));
            handle(function () { pcntl_alarm(1); while (true) { usleep(1); } });
            $runtime->run();
        ', 7);
    }
}
