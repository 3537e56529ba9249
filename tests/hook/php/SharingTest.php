<?php

declare(strict_types=1);

namespace Actium\Tests\Hook;

/** @group valgrind */
final class SharingTest extends HookTestCase
{
    public function databases(): array
    {
        return [
            'PostgreSQL' => ['postgres()'],
            'MariaDB' => ['mariadb()'],
            'MariaDB, with its own prepared statements' => ['mariadb([PDO::ATTR_EMULATE_PREPARES => false])'],
        ];
    }

    /** @dataProvider databases */
    public function testTransactionsOnOnePdoDoNotMix(string $connect): void
    {
        $counts = array_map(fn (int $number): int => intdiv($number + 1, 2) + 1, range(0, 49));
        self::expectEitherWay(implode(',', $counts) . ' 600', '
            $pdo = ' . $connect . ';
            $pdo->exec("CREATE TEMPORARY TABLE numbers (n int)");
            $insert = $pdo->prepare("INSERT INTO numbers VALUES (?)");
            echo implode(",", fifty(function ($n) use ($pdo, $insert) {
                $pdo->beginTransaction();
                $insert->execute([$n]);
                usleep(500);
                $count = $pdo->prepare("SELECT count(*) FROM numbers WHERE n <= ?");
                $count->execute([99]);
                $answer = $count->fetchAll()[0][0];
                $n % 2 ? $pdo->rollBack() : $pdo->commit();
                return $answer;
            }));
            echo " ", $pdo->query("SELECT sum(n) FROM numbers")->fetchColumn();
        ');
    }

    /** Each has what runs first, and what gives $n back. */
    public function clients(): array
    {
        $redis = '$shared = redis();';
        $persistent = '([PDO::ATTR_PERSISTENT => true]); $pdo->beginTransaction(); usleep(500);
            $answer = $pdo->query("SELECT $n")->fetchAll()[0][0]; $pdo->commit(); return $answer;';

        return [
            'phpredis, in a transaction' => [$redis, '$shared->multi()->set("k", $n); usleep(500);
                return $shared->get("k")->exec()[1];'],
            'phpredis, in a pipeline' => [$redis, 'if ($n % 2) { return $shared->echo("$n"); }
                $shared->pipeline()->set("k", $n); usleep(500); return $shared->get("k")->exec()[1];'],
            'phpredis, made by its first user' => ['$shared = new Redis();',
                '$shared->isConnected() || $shared->connect("127.0.0.1", (int) getenv("REDIS_PORT"));
                return $shared->echo("$n");'],
            'a subclass' => ['class Mine extends Redis {} $shared = new Mine();
                $shared->connect("127.0.0.1", (int) getenv("REDIS_PORT"));',
                '$shared->multi(); usleep(500); return $shared->echo("$n")->exec()[0];'],
            'a stream' => ['$shared = fsockopen("127.0.0.1", (int) getenv("REDIS_PORT"));',
                'fwrite($shared, "ECHO $n\r\n"); fgets($shared); usleep(500); return fgets($shared);'],
            'a curl handle' => ['$shared = [curl_init(), web()];', 'curl_setopt_array($shared[0], [
                CURLOPT_URL => "$shared[1]/0/$n", CURLOPT_RETURNTRANSFER => true, CURLOPT_PROXY => ""]);
                usleep(500); return curl_exec($shared[0]);'],
            'persistent PostgreSQL' => ['$shared = null;', '$pdo = postgres' . $persistent],
            'persistent MariaDB' => ['$shared = null;', '$pdo = mariadb' . $persistent],
            'mysqli' => ['$shared = new mysqli("127.0.0.1", "actium", "", "actium", (int) getenv("MARIADB_PORT"));',
                '$shared->query("SET @n = $n"); usleep(500); return $shared->query("SELECT @n")->fetch_column();'],
            'pgsql' => ['$shared = pg_connect("host=127.0.0.1 user=actium port=" . getenv("POSTGRES_PORT"));',
                'pg_query($shared, "SET my.n = $n"); usleep(500);
                return pg_fetch_result(pg_query($shared, "SHOW my.n"), 0);'],
        ];
    }

    /** @dataProvider clients */
    public function testRepliesOnASharedClientDoNotMix(string $setUp, string $exchange): void
    {
        self::expectEitherWay(
            implode(',', range(0, 49)),
            $setUp . '$answers = fifty(function ($n) use ($shared) {' . $exchange . '});
                echo implode(",", array_map(intval(...), $answers));',
        );
    }

    public function testAConnectionIsNotClosedUnderAParkedCall(): void
    {
        self::expectEitherWay("+OK\r\nclosed", '
            $stream = fsockopen("127.0.0.1", (int) getenv("REDIS_PORT"));
            $redis = redis();
            handle(function () use ($stream, $redis) {
                $redis->rawCommand("BLPOP", "nothing", "0.01");
                fwrite($stream, "SELECT 0\r\n");
                [$ready, $none] = [[$stream], null];
                stream_select($ready, $none, $none, 5);
                echo fgets($stream);
            });
            handle(function () use ($stream, $redis) { $redis->close(); fclose($stream); echo "closed"; });
            $runtime->run();
        ');
    }

    public function testAStreamIsNotClosedUnderASelect(): void
    {
        self::expectEitherWay('0closed', '
            $pair = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
            handle(function () use ($pair) { $none = null; echo stream_select($pair, $none, $none, 0, 5000); });
            handle(function () use ($pair) { fclose($pair[0]); echo "closed"; });
            $runtime->run();
        ');
    }

    /** @dataProvider databases */
    public function testAStatementCanBeFreedWhileAnotherHandlerIsParked(string $connect): void
    {
        self::expectEitherWay('1 2', '
            $pdo = ' . $connect . ';
            $statement = $pdo->prepare("SELECT 0");
            $statement->execute();
            $statement->fetchAll();
            $sleep = $pdo->getAttribute(PDO::ATTR_DRIVER_NAME) === "pgsql" ? "pg_sleep" : "SLEEP";
            handle(fn () => print $pdo->query("SELECT 1, $sleep(0.05)")->fetchColumn());
            handle(function () use (&$statement) { usleep(20_000); $statement = null; });
            $runtime->run();
            echo " ", $pdo->query("SELECT 2")->fetchColumn();
        ');
    }

    /** Each runs $query where it cannot be parked. */
    public function placesThatCannotWait(): array
    {
        return [
            'an output buffer' => ['handle(function () use ($query) { ob_start(); $query(); echo ob_get_clean(); });'],
            'a destructor' => ['handle(function () use ($query) {
                new class ($query) { function __construct(public $q) {} function __destruct() { ($this->q)(); } };
            });'],
            'a foreign Fiber' => ['handle(fn () => (new Fiber($query))->start());'],
            'a timer' => ['$runtime->scheduleOnce(Duration::millis(5), $query);'],
            'the main program' => ['$runtime->runFor(Duration::millis(5)); $query();'],
            'a start hook' => ['class Starter extends Actor {
                function __construct(private $query) {}
                function onStart(Context $ctx): void { ($this->query)(); }
                function receive(Context $ctx, mixed $message): void {}
            }
            handle(fn () => $system->spawn(Starter::class, args: [$query]));'],
        ];
    }

    /** @dataProvider placesThatCannotWait */
    public function testCodeThatCannotWaitHasTheOwnerFinishFirst(string $place): void
    {
        self::expectEitherWay('owner, other', '
            $pdo = mariadb();
            handle(function () use ($pdo) {
                $pdo->beginTransaction();
                echo $pdo->query("SELECT \'owner, \', SLEEP(0.05)")->fetchColumn();
                usleep(1000);
                $pdo->commit();
            });
            $query = function () use ($pdo) {
                $pdo->beginTransaction();
                echo $pdo->query("SELECT \'other\'")->fetchColumn();
                $pdo->commit();
            };
            ' . $place . '
            $runtime->run();
        ');
    }

    /** @dataProvider databases */
    public function testAQueryThatBlocksGetsTheLockThatAParkedHandlerHolds(string $connect): void
    {
        self::expectEitherWay('read 12', '
            [$mine, $other] = [' . $connect . ', ' . $connect . '];
            $mine->exec("DROP TABLE IF EXISTS counter");
            $mine->exec("CREATE TABLE counter (n int)");
            $mine->exec("INSERT INTO counter VALUES (0)");
            $read = fn () => $other->query("SELECT n FROM counter")->fetchColumn();
            handle(function () use ($runtime, $mine, $other, $read) {
                $mine->beginTransaction();
                $mine->exec("UPDATE counter SET n = 10 * n + 1");
                $runtime->scheduleOnce(Duration::millis(1), fn () => $other->exec("UPDATE counter SET n = 10 * n + 2"));
                usleep(50_000);
                $mine->commit();
                echo $read() ? "read " : "lost ";
            });
            $runtime->run();
            echo $read();
        ');
    }

    public function testAnExplicitAwaitGivesConnectionsUp(): void
    {
        self::expectEitherWay('abc', '
            $redis = redis();
            $done = $runtime->deferred();
            handle(function () use ($redis, $done) { echo $redis->echo("a"); $done->await(); echo "c"; });
            handle(function () use ($redis, $done) { echo $redis->echo("b"); $done->resolve(); });
            $runtime->run();
        ');
    }

    public function testACircleOfWaitsIsADeadlockError(): void
    {
        self::expect('deadlock: /user/$2 waits for a connection that /user/$1 has, which waits for %s|done', '
            $clients = [redis(), redis()];
            $cross = function ($first) use ($clients) {
                $clients[$first]->getMode();
                usleep(1000 + 20_000 * $first);
                try {
                    echo $clients[1 - $first]->echo("|done");
                } catch (Deadlock $error) {
                    echo $error->getMessage();
                }
            };
            handle($cross, 0);
            handle($cross, 1);
            $runtime->run();
        ');
    }
}
