<?php

declare(strict_types=1);

namespace Actium\Tests;

use PHPUnit\Framework\TestCase;

/** ACTIUM_FULL=1 runs these at full size. */
final class LoadTest extends TestCase
{
    private const CROWD = '
        $gate = $runtime->deferred();
        $waited = $refused = 0;
        $reason = "";
        $handler = function (Context $ctx) use ($gate, &$waited, &$refused, &$reason) {
            try {
                $gate->await();
                ++$waited;
            } catch (Actium\ActiumError $error) {
                ++$refused;
                $reason = $error->getMessage();
            }
        };
        for ($count = 0; $count < $size; ++$count) {
            $system->spawn($handler)->tell($count);
        }
        $system->spawn(fn () => $gate->resolve())->tell("open");
        $runtime->run();
        $again = $runtime->spawn(function () use ($runtime) { $runtime->yield(); return "still running"; });
        $runtime->run();
        printf("%s %s %s\n%s", json_encode($waited + $refused === $size), json_encode($waited >= $least),
            $again->result(), $reason);';

    public function testStoppedActorsGiveTheirMemoryBackForReuse(): void
    {
        $size = getenv('ACTIUM_FULL') ? 1_000_000 : 50_000;
        Program::onRuntime('FiberRuntime', "\$size = $size;" . '
            $resident = fn () => (int) explode(" ", file_get_contents("/proc/self/statm"))[1];
            $handled = 0;
            $once = function (Context $ctx) use (&$handled) { ++$handled; $ctx->stop(); };
            $base = $resident();
            foreach ([1, 2, 3] as $round) {
                $refs = [];
                while (count($refs) < $size) {
                    $refs[] = $system->spawn($once);
                }
                array_walk($refs, fn ($ref) => $ref->tell("stop"));
                $runtime->run();
                $growth[$round] = $resident() - $base;
            }
            echo $handled / $size, " ", $growth[3] < 1.25 * $growth[1] ? "reused" : json_encode($growth);
        ', ['memory_limit=-1'])->expect('3 reused');
    }

    public function testSettledAsksTasksAndTimersLeaveNoMemoryBehind(): void
    {
        $size = getenv('ACTIUM_FULL') ? 1_000_000 : 20_000;
        Program::onRuntime('FiberRuntime', "\$size = $size;" . '
            $echo = $system->spawn(fn (Context $ctx, $mail) => $ctx->reply($mail));
            $work = function (int $count) use ($runtime, $echo) {
                while ($count-- > 0) {
                    $runtime->scheduleOnce(Duration::hours(1), fn () => $count)->cancel();
                    $runtime->all([$echo->ask([$count]), $runtime->spawn(fn () => [$count])])->await();
                }
                return memory_get_usage();
            };
            $runtime->spawn(fn () => print -$work(1000) + $work($size) < 50_000 ? "flat" : "growing");
            $runtime->run();
        ')->expect('flat');
    }

    /** @dataProvider runtimes */
    public function testHandlersWaitAsFarAsTheMemoryLimitAllows(string $runtime): void
    {
        [$limit, $size, $least] = getenv('ACTIUM_FULL') ? ['128M', 30_000, 5_000] : ['16M', 2_000, 400];
        Program::onRuntime($runtime, "\$size = $size; \$least = $least;" . self::CROWD, ["memory_limit=$limit"])
            ->expect("true true still running\ncannot wait: %smemory_limit=$limit%s");
    }

    /** @dataProvider runtimes */
    public function testHandlersWaitAsFarAsMemoryMapsAllow(string $runtime): void
    {
        // Maps of the test's own use up the rest of the limit, whatever that is on this machine.
        $fibers = getenv('ACTIUM_FULL') ? 31_000 : 1_500;
        Program::onRuntime($runtime, "\$fibers = $fibers;" . '
            $libc = FFI::cdef("long mmap(long, size_t, int, int, int, long);");
            $spare = (int) file_get_contents("/proc/sys/vm/max_map_count") - 2 * $fibers - 2500;
            for ($map = 0; $map < $spare; ++$map) {
                $libc->mmap(0, 4096, $map % 2, 0x22, -1, 0);
            }
            [$size, $least] = [$fibers + 3000, $fibers - 200];' . self::CROWD, ['memory_limit=-1'])
            ->expect("true true still running\ncannot wait: %svm.max_map_count=%d%s");
    }

    public function testTasksThatFailForWantOfAFiberDoNotUseUpTheRestOfMemory(): void
    {
        Program::onRuntime('FiberRuntime', '
            $system->onFailure(fn () => null);
            $tasks = [];
            $nap = fn () => $runtime->sleep(Duration::millis(1));
            while (count($tasks) < 10_000) {
                $tasks[] = $runtime->spawn($nap);
            }
            $runtime->run();
            echo count(array_filter($tasks, fn ($task) => $task->done()));
        ', ['memory_limit=24M'])->expect('10000');
    }

    public function testIdleConnectionsHoldNoFiberAndUseNoProcessor(): void
    {
        $count = getenv('ACTIUM_FULL') ? 18_000 : 1_500;
        $raise = '$most = posix_getrlimit()["hard openfiles"]; posix_setrlimit(POSIX_RLIMIT_NOFILE, $most, $most);';
        $server = Program::onRuntime('ReactorRuntime', "$raise \$count = $count;" . '
            $listener = $runtime->listen("127.0.0.1:0");
            $idle = fn () => null;
            $runtime->spawn(function () use ($runtime, $system, $listener, $count, $idle) {
                for ($before = memory_get_usage(), $left = $count; $left > 0; --$left) {
                    $listener->accept()->deliverTo($system->spawn($idle));
                }
                $wakes = -getrusage()["ru_nvcsw"];
                $runtime->sleep(Duration::millis(200));
                $wakes += getrusage()["ru_nvcsw"];
                $each = (memory_get_usage() - $before) / $count;
                printf("%s %s", $wakes <= 2 ? "asleep" : $wakes, $each < 2048 ? "small" : $each);
                $runtime->shutdown(Duration::zero());
            });
            echo $listener->address(), "\n";
            $runtime->run();
        ');
        $clients = Program::start($raise . sprintf(
            'for ($count = %d; $count > 0; --$count) { $all[] = stream_socket_client("tcp://%s"); } sleep(100);',
            $count,
            trim($server->readLine()),
        ));
        $server->expect('asleep small');
        unset($clients);
    }

    public function testATreeDeeperThanTheStackHasPathsAndStops(): void
    {
        $depth = getenv('ACTIUM_FULL') ? 1_000_000 : 100_000;
        Program::onRuntime('FiberRuntime', "\$depth = $depth;" . '
            $link = function (Context $ctx, int $left) use (&$link, &$leaf) {
                $left > 1 ? $ctx->spawn($link)->tell($left - 1) : $leaf = $ctx->self();
            };
            $system->spawn($link)->tell($depth);
            $runtime->run();
            $system->close();
            echo substr_count($leaf->path(), "$") / $depth;
            $leaf = null;
            echo " freed";
        ', ['memory_limit=-1'])->expect('1 freed');
    }

    public static function runtimes(): array
    {
        return ProcessTest::runtimes();
    }
}
