<?php

declare(strict_types=1);

namespace Actium\Tests\Hook;

/** @group valgrind */
final class CancellationTest extends HookTestCase
{
    /** Each has what runs first, and a call that would outlast the test. */
    public function endlessCalls(): array
    {
        return [
            'a loop of sleeps' => ['null', 'while (true) { usleep(1000); }'],
            'sleep' => ['null', 'sleep(1000);'],
            'a blocking pop' => ['redis()', '$client->blPop(["nothing"], 0);'],
            'a stream' => ['stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0)', 'fgets($client[0]);'],
            'accept' => ['stream_socket_server("tcp://127.0.0.1:0")', 'stream_socket_accept($client, 1000);'],
            'HTTP stream' => ['web()', 'file_get_contents("$client/999999/x");'],
            'curl' => ['curl_init(web() . "/999999/x")', 'curl_setopt($client, CURLOPT_PROXY, "");
                curl_exec($client);'],
        ];
    }

    /** @dataProvider endlessCalls */
    public function testAStopEndsTheCallAndRunsOnlyFinallyBlocks(string $client, string $call): void
    {
        self::expect('finally, stopped', '
            $client = ' . $client . ';
            $ref = handle(function () use ($client) {
                try { ' . $call . ' echo "went on"; } catch (Exception) { echo "caught"; } finally { echo "finally"; }
            });
            $runtime->runFor(Duration::millis(50));
            $system->stop($ref);
            echo $ref->isAlive() ? ", alive" : ", stopped";
            $runtime->run();
        ');
    }

    public function queries(): array
    {
        return ['PostgreSQL' => ['postgres()', 'pg_sleep'], 'MariaDB' => ['mariadb()', 'SLEEP']];
    }

    /** @dataProvider queries */
    public function testAQueryFinishesAndItsTransactionIsRolledBack(string $connect, string $sleep): void
    {
        self::expect('alive, finally, 0 rows, stopped', '
            $pdo = ' . $connect . ';
            $pdo->exec("CREATE TEMPORARY TABLE numbers (n int)");
            $began = $runtime->deferred();
            $ref = handle(function () use ($pdo, $began) {
                try {
                    $pdo->beginTransaction();
                    $pdo->exec("INSERT INTO numbers VALUES (1)");
                    $began->resolve();
                    $pdo->query("SELECT ' . $sleep . '(0.3)");
                    $pdo->commit();
                } finally {
                    echo "finally, ";
                }
            });
            handle(function () use ($pdo, $began, $system, $ref) {
                $began->await();
                $system->stop($ref);
                echo $ref->isAlive() ? "alive, " : "stopped, ";
                $pdo->beginTransaction();
                echo $pdo->query("SELECT count(*) FROM numbers")->fetchColumn(), " rows, ";
            });
            $runtime->run();
            echo $ref->isAlive() ? "alive" : "stopped";
        ');
    }

    public function testAnOpenRedisTransactionIsDiscarded(): void
    {
        self::expect('next', '
            $redis = redis();
            $task = $runtime->spawn(function () use ($redis, &$task) {
                $redis->multi()->echo("lost");
                $task->cancel();
                sleep(1000);
            });
            handle(fn () => print $redis->echo("next"));
            $runtime->run();
        ');
    }

    public function testOneThatIsStoppedWhileItWaitsForAConnectionSendsNothing(): void
    {
        self::expect('unset', '
            $redis = redis();
            $redis->set("k", "unset");
            $owner = handle(function () use ($redis) { $redis->ping(); sleep(1000); });
            $waiter = handle(fn () => $redis->set("k", "set"));
            $runtime->runFor(Duration::millis(50));
            $system->stop($waiter);
            $system->stop($owner);
            $runtime->run();
            echo $redis->get("k");
        ');
    }

    public function testNobodyGetsTheLateReplyToACallThatWasCut(): void
    {
        self::expect('false', '
            $stream = fsockopen("127.0.0.1", (int) getenv("REDIS_PORT"));
            $task = $runtime->spawn(function () use ($stream, &$task) {
                fwrite($stream, "BLPOP nothing 0.5\r\n");
                $task->cancel();
                fgets($stream);
            });
            $runtime->run();
            var_export(fgets($stream));
        ');
    }

    public function endings(): array
    {
        return [
            'the end of the script' => ['$runtime->runFor(Duration::millis(50));', 'finally', 0],
            'exit in the main program' => ['$runtime->runFor(Duration::millis(50)); exit(3);', 'finally', 3],
            'exit in a handler' => ['handle(function () { usleep(50_000); exit(4); }); $runtime->run();', 'finally', 4],
            'an exception' => ['$runtime->runFor(Duration::millis(50)); throw new Exception("mine");', '%amine%a', 255],
            'a fatal error' => ['handle(function () { usleep(50_000); trigger_error("mine", E_USER_ERROR); });
                $runtime->run();', '%Smine in %s on line %d', 255],
            'too little memory' => ['handle(function () {
                usleep(50_000);
                ini_set("memory_limit", "8M");
                for ($list = []; getenv("USE_ZEND_ALLOC") !== "0"; $list = [$list]);
                trigger_error("no memory", E_USER_ERROR);
            }); $runtime->run();', '%Smemory%s on line %d', 255],
            'a dropped runtime' => ['$runtime->runFor(Duration::millis(50)); $runtime = $system = null;
                gc_collect_cycles(); exit(5);', '%Afinally%A', 5],
            'a shutdown' => ['$runtime->runFor(Duration::millis(50)); $runtime->shutdown(Duration::millis(10));
                $runtime->run(); exit(6);', '%Afinally%A', 6],
        ];
    }

    /** @dataProvider endings */
    public function testLeavingWithCallsParkedKeepsTheExitStatus(string $ending, string $output, int $status): void
    {
        self::expect($output, '
            $pdo = postgres();
            $redis = redis();
            handle(function () use ($pdo) { $pdo->query("SELECT pg_sleep(20)"); echo "went on"; });
            handle(function () use ($pdo) { $pdo->query("SELECT 1"); echo "went on"; });
            handle(function () use ($redis) {
                try {
                    while (true) { try { $redis->ping(); sleep(1000); } catch (Throwable) {} }
                } finally {
                    echo "finally";
                }
            });
            ' . $ending, $status);
    }
}
