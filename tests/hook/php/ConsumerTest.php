<?php

declare(strict_types=1);

namespace Actium\Tests\Hook;

use Closure;
use PDO;
use PHPUnit\Framework\TestCase;
use Redis;

final class ConsumerTest extends TestCase
{
    private Redis $redis;
    private PDO $database;
    private string $source;
    private $process;
    private $output;

    protected function setUp(): void
    {
        $this->source = 'host=127.0.0.1;dbname=actium;user=actium;port=' . getenv('POSTGRES_PORT');
        $this->database = new PDO("pgsql:$this->source");
        $this->database->exec('DROP TABLE IF EXISTS orders; DROP SEQUENCE IF EXISTS attempts');
        $this->redis = new Redis();
        $this->redis->connect('127.0.0.1', (int) getenv('REDIS_PORT'));
        $this->redis->del('orders', 'orders:poison');
    }

    protected function tearDown(): void
    {
        is_resource($this->process) && $this->end(SIGKILL);
    }

    public function testKilledAndRestartedUnderLoadItLosesNothing(): void
    {
        $this->order(6000);
        $leftPending = 0;
        foreach ([200, 800, 1400] as $count) {
            $this->start();
            $this->await(fn () => $this->stored() >= $count);
            $this->end(SIGKILL);
            $leftPending += $this->pending();
        }
        self::assertGreaterThan(0, $leftPending);
        $this->start();
        $this->await(fn () => $this->stored() === 6000 && $this->pending() === 0);
        self::assertSame(3000 * 6001, $this->database->query('SELECT sum(quantity) FROM orders')->fetchColumn());
        self::assertSame(0, $this->redis->xLen('orders:poison'));
    }

    public function testOnSigtermItFinishesWhatItHasTaken(): void
    {
        $this->order(20_000);
        $this->start();
        $this->await(fn () => $this->stored() >= 200);
        self::assertSame(["drained\n", 0], $this->end(SIGTERM));
        self::assertSame(0, $this->pending());
        $taken = $this->redis->xRange('orders', '-', $this->redis->xInfo('GROUPS', 'orders')[0]['last-delivered-id']);
        self::assertSame(count($taken), $this->stored());
        self::assertLessThan(20_000, $this->stored());
    }

    public function testPoisonIsSetAsideAndTheRestGoesOn(): void
    {
        $poison = ['not JSON', '{"item": "tea", "quantity": -1}', '7'];
        array_map(fn (string $order) => $this->redis->xAdd('orders', '*', ['order' => $order]), $poison);
        $this->order(50);
        $this->start();
        $this->await(fn () => $this->stored() === 50 && $this->pending() === 0);
        $aside = array_column($this->redis->xRange('orders:poison', '-', '+'), 'order');
        self::assertEqualsCanonicalizing($poison, $aside);
    }

    public function testARefusalIsRetriedWithBackoff(): void
    {
        $this->start();
        $this->database->exec("CREATE SEQUENCE attempts;
            ALTER TABLE orders ADD CHECK (nextval('attempts') > 3), ADD stored timestamptz DEFAULT now()");
        $ordered = microtime(true);
        $this->order(1);
        $this->await(fn () => $this->stored() === 1);
        $stored = $this->database->query('SELECT extract(epoch FROM stored) FROM orders')->fetchColumn();
        self::assertGreaterThan(0.05 + 0.1 + 0.2, $stored - $ordered);
        self::assertSame(4, $this->database->query('SELECT last_value FROM attempts')->fetchColumn());
    }

    public function testItOutlivesItsDatabaseConnections(): void
    {
        $this->order(2000);
        $this->start();
        $this->await(fn () => $this->stored() >= 200);
        $this->database->exec("SELECT pg_terminate_backend(pid) FROM pg_stat_activity
            WHERE application_name = 'consumer'");
        $this->await(fn () => $this->stored() === 2000 && $this->pending() === 0);
        self::assertSame(0, $this->redis->xLen('orders:poison'));
    }

    private function order(int $count): void
    {
        $this->redis->pipeline();
        foreach (range(1, $count) as $quantity) {
            $this->redis->xAdd('orders', '*', ['order' => json_encode(['item' => 'tea', 'quantity' => $quantity])]);
        }
        $this->redis->exec();
    }

    private function start(): void
    {
        $pipes = [];
        $this->process = proc_open(
            [PHP_BINARY, dirname(__DIR__, 3) . '/examples/consumer/php/main.php'],
            [1 => ['socket'], 2 => ['redirect', 1]],
            $pipes,
            null,
            ['REDIS' => '127.0.0.1:' . getenv('REDIS_PORT'), 'POSTGRES' => "$this->source;application_name=consumer"]
                + getenv(),
        );
        $this->output = $pipes[1];
        self::assertSame("consuming\n", fgets($this->output));
    }

    private function end(int $signal): array
    {
        proc_terminate($this->process, $signal);
        $output = stream_get_contents($this->output);
        feof($this->output) || proc_terminate($this->process, SIGKILL);

        return [$output, proc_close($this->process)];
    }

    private function await(Closure $condition): void
    {
        for ($deadline = time() + 60; !$condition(); usleep(5000)) {
            time() < $deadline || self::fail('the consumer did not get there: ' . $this->end(SIGKILL)[0]);
        }
    }

    private function stored(): int
    {
        return $this->database->query('SELECT count(*) FROM orders')->fetchColumn();
    }

    private function pending(): int
    {
        return $this->redis->xPending('orders', 'store')[0];
    }
}
