<?php

declare(strict_types=1);

namespace Actium\Tests\Hook;

final class ConcurrencyTest extends HookTestCase
{
    /** Each has what prepares actor $n's $client, and what waits 200 ms and gives $n. */
    public function clients(): array
    {
        return [
            'usleep' => ['null', 'usleep(200_000); return $n;'],
            'phpredis' => ['redis()', '$client->rawCommand("BLPOP", "nothing", "0.2"); return $client->echo("$n");'],
            'PostgreSQL' => ['postgres()', '$s = $client->prepare("SELECT ?::int, pg_sleep(0.2)");
                $s->execute([$n]); return $s->fetchColumn();'],
            'MariaDB' => ['mariadb()', 'return $client->query("SELECT $n, SLEEP(0.2)")->fetchColumn();'],
            'curl' => ['$url ??= web()', '$curl = curl_init("$client/200/$n");
                curl_setopt_array($curl, [CURLOPT_RETURNTRANSFER => true, CURLOPT_PROXY => ""]);
                return curl_exec($curl);'],
            'HTTP stream' => ['$url ??= web()', 'return file_get_contents("$client/200/$n");'],
            'by name' => ['$url ??= str_replace("127.0.0.1", "localhost", web())',
                'return file_get_contents("$client/200/$n");'],
            'stream_select' => ['stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0)',
                '$none = null; return $n + stream_select($client, $none, $none, 0, 200_000);'],
            'sockets extension' => ['socket_create(AF_INET, SOCK_STREAM, 0)',
                'socket_connect($client, "127.0.0.1", (int) getenv("REDIS_PORT"));
                socket_write($client, "BLPOP nothing 0.2\r\n"); socket_read($client, 99);
                socket_write($client, "ECHO $n\r\n"); return explode("\n", socket_read($client, 99))[1];'],
            'pipe' => ['null', 'return stream_get_contents(popen("sleep 0.2; echo $n", "r"));'],
        ];
    }

    /** @dataProvider clients */
    public function testFiftyActorsWaitTogether(string $client, string $wait): void
    {
        [$output, $status] = self::execute('
            for ($n = 0; $n < 50; ++$n) { $clients[] = ' . $client . '; }
            $wait = function ($client, $n) { ' . $wait . ' };
            $inside = $most = 0;
            $start = hrtime(true);
            $answers = fifty(function ($n) use ($clients, $wait, &$inside, &$most) {
                $most = max($most, ++$inside);
                $answer = (int) $wait($clients[$n], $n);
                --$inside;
                return $answer;
            });
            echo $answers === range(0, 49) ? "right" : "wrong", ", $most at once, in ";
            echo intdiv(hrtime(true) - $start, 1_000_000), " ms";
        ');
        self::assertStringMatchesFormat('right, 50 at once, in %d ms', $output);
        self::assertSame(0, $status);
        fwrite(STDERR, "\n{$this->dataName()}: $output ");
    }

    public function testActorsConnectTogetherToo(): void
    {
        self::expect('right', '
            $answers = fifty(fn ($n) => match ($n % 3) {
                0 => (int) redis()->echo("$n"),
                1 => postgres()->query("SELECT $n")->fetchColumn(),
                2 => mariadb()->query("SELECT $n")->fetchColumn(),
            });
            echo $answers === range(0, 49) ? "right" : "wrong";
        ');
    }

    public function testEverySleepSuspendsOnlyItsCaller(): void
    {
        self::expect('b1234', '
            handle(function () { time_nanosleep(0, 1_000_000); echo 1; });
            $runtime->spawn(function () { array_map(fn () => usleep(200_000), [0]); echo 2; });
            handle(function () { time_sleep_until(microtime(true) + 0.5); echo 3; });
            handle(function () { sleep(1); echo 4; });
            $runtime->defer(fn () => print "b");
            $runtime->run();
        ');
    }

    public function testBothEndsOfATlsConnectionCanBeTasks(): void
    {
        self::expect('hello', '
            $key = openssl_pkey_new(["private_key_type" => OPENSSL_KEYTYPE_EC, "curve_name" => "prime256v1"]);
            openssl_x509_export(openssl_csr_sign(openssl_csr_new(["CN" => "test"], $key), null, $key, 1), $public);
            openssl_pkey_export($key, $private);
            fwrite($file = tmpfile(), $public . $private);
            $path = stream_get_meta_data($file)["uri"];
            $serving = stream_context_create(["ssl" => ["local_cert" => $path]]);
            $listener = stream_socket_server("tls://127.0.0.1:0", context: $serving);
            $runtime->spawn(function () use ($listener) {
                $peer = stream_socket_accept($listener);
                fwrite($peer, fgets($peer));
            });
            $runtime->spawn(function () use ($listener, $path) {
                $trusting = stream_context_create(["ssl" => ["cafile" => $path, "peer_name" => "test"]]);
                $peer = stream_socket_client("tls://" . stream_socket_get_name($listener, false), context: $trusting);
                fwrite($peer, "hello\n");
                echo trim(fgets($peer));
            });
            $runtime->run();
        ');
    }

    public function testItWorksUnderOpcacheAndBlocksUnderItsJit(): void
    {
        $program = '
            handle(function () { usleep(1000); echo "a"; });
            handle(fn () => print "b");
            $runtime->run();
        ';
        $opcache = ['opcache.enable_cli=1', 'opcache.file_update_protection=0'];
        self::expect('ba', $program, 0, $opcache);
        self::expect('ab', $program, 0, [...$opcache, 'opcache.jit=tracing', 'opcache.jit_buffer_size=8M']);
    }

    public function testInAForkedChildACallBlocks(): void
    {
        self::expect('child 3', '
            handle(function () {
                usleep(1000);
                if (pcntl_fork() === 0) { usleep(1000); echo "child "; exit(3); }
                pcntl_wait($status);
                echo pcntl_wexitstatus($status);
            });
            $runtime->run();
        ');
    }

    public function testParkedCallsLeaveNoMemoryBehind(): void
    {
        self::expect('0', '
            handle(function () {
                foreach ([100, 5000] as $count) {
                    $before = memory_get_usage();
                    for ($n = 0; $n < $count; ++$n) { usleep(1); }
                }
                echo memory_get_usage() - $before;
            });
            $runtime->run();
        ');
    }

    public function testWithTheHookOffACallBlocks(): void
    {
        self::assertSame(['ab', 0], self::execute('
            $other = new ReactorRuntime();
            handle(function () { usleep(1000); echo "a"; });
            handle(fn () => print "b");
            $runtime->run();
        ', ['HOOK' => 'off']));
    }

    public function testOnStepSleepsCanTakeVirtualTime(): void
    {
        self::expect('00:00:00 01:00:00 ', '
            $step = new StepRuntime(hookSleeps: true);
            $step->spawn(function () use ($step) { sleep(3600); echo $step->clock()->now()->format("H:i:s "); });
            $step->spawn(fn () => print $step->clock()->now()->format("H:i:s "));
            $step->run();
        ');
    }

    public function testAPoolLendsEachConnectionToOneBorrowerAtATime(): void
    {
        self::expect('right, 5 made, 5 at once', '
            $made = $inside = $most = 0;
            $pool = new Pool($runtime, function () use (&$made) { ++$made; return postgres(); }, 5);
            $answers = fifty(function ($n) use ($pool, &$inside, &$most) {
                return $pool->use(function (PDO $pdo) use ($n, &$inside, &$most) {
                    $pdo->beginTransaction();
                    $most = max($most, ++$inside);
                    $answer = $pdo->query("SELECT $n, pg_sleep(0.05)")->fetchColumn();
                    --$inside;
                    $pdo->commit();
                    return $answer;
                });
            });
            echo $answers === range(0, 49) ? "right" : "wrong", ", $made made, $most at once";
        ');
    }

    public function testAPoolLosesNoPlaceToAFailureOrACancellation(): void
    {
        self::expect('failed 2 2 ', '
            $step = new StepRuntime(hookSleeps: true);
            $made = 0;
            $pool = new Pool($step, function () use (&$made) { return ++$made; }, 1);
            $step->spawn(function () use ($pool, &$second) {
                try {
                    $pool->use(function () { usleep(1000); throw new Exception("failed "); });
                } catch (Exception $error) {
                    echo $error->getMessage();
                    $second->cancel();
                }
            });
            $borrow = fn () => $pool->use(fn ($connection) => print "$connection ");
            [$second, $third] = array_map($step->spawn(...), [$borrow, $borrow, $borrow, $borrow]);
            $step->drain();
            $third->cancel();
            $step->run();
        ');
    }
}
