<?php

// Moves orders from the Redis stream "orders" into PostgreSQL, through clients that block.
//
//   REDIS=127.0.0.1:6379 POSTGRES='host=127.0.0.1;dbname=shop;user=shop' php main.php
//   redis-cli XADD orders '*' order '{"item": "tea", "quantity": 2}'
//
// An entry is acknowledged only once it is stored or set aside, and storing it twice is harmless. So the process
// can be killed at any moment. Each running copy needs a name of its own in CONSUMER, which it keeps on a restart.

declare(strict_types=1);

namespace Consumer;

use Actium\Actor;
use Actium\ActorSystem;
use Actium\Context;
use Actium\Mailbox;
use Actium\Pool;
use Actium\Runtime\ReactorRuntime;
use Generator;
use JsonException;
use PDO;
use PDOException;
use Redis;
use RuntimeException;

require __DIR__ . '/../../../bindings/php/autoload.php';

const STREAM = 'orders';
const POISON = 'orders:poison';
const GROUP = 'store';
const WORKERS = 16;

final readonly class Entry
{
    public function __construct(public string $key, public string $order)
    {
    }
}

final class Worker extends Actor
{
    private const ATTEMPTS = 5;
    private const FIRST_BACKOFF_US = 50_000;
    private const LONGEST_BACKOFF_US = 5_000_000;

    /** All workers share the one Redis connection. */
    public function __construct(private readonly Pool $databases, private readonly Redis $redis)
    {
    }

    public function receive(Context $ctx, mixed $message): void
    {
        try {
            $this->storeWithRetries($message);
        } catch (JsonException | PDOException $error) {
            $fields = ['entry' => $message->key, 'order' => $message->order, 'error' => $error->getMessage()];
            $this->redis->xAdd(POISON, '*', $fields) ?: throw new RuntimeException($this->redis->getLastError());
        }
        $this->redis->xAck(STREAM, GROUP, [$message->key]);
    }

    /** An outage is not the entry's fault, so it uses up no attempts. */
    private function storeWithRetries(Entry $entry): void
    {
        $order = (array) json_decode($entry->order, true, 2, JSON_THROW_ON_ERROR);
        $row = [$entry->key, $order['item'] ?? null, $order['quantity'] ?? null];
        $refusals = 0;
        for ($backoff = self::FIRST_BACKOFF_US; true; $backoff = min(2 * $backoff, self::LONGEST_BACKOFF_US)) {
            try {
                $this->databases->use(fn (PDO $database): bool => $database
                    ->prepare('INSERT INTO orders VALUES (?, ?, ?) ON CONFLICT (entry) DO NOTHING')
                    ->execute($row));

                return;
            } catch (PDOException $error) {
                if (!self::isOutage($error) && ++$refusals === self::ATTEMPTS) {
                    throw $error;
                }
            }
            usleep($backoff);
        }
    }

    /** These classes of SQLSTATE are for connections, resources and shutdowns. */
    private static function isOutage(PDOException $error): bool
    {
        return \in_array(substr($error->errorInfo[0] ?? 'HY', 0, 2), ['08', '53', '57', 'HY'], true);
    }
}

function connectRedis(): Redis
{
    [$host, $port] = explode(':', getenv('REDIS') ?: '127.0.0.1:6379');
    $redis = new Redis();
    $redis->connect($host, (int) $port);

    return $redis;
}

function connectPostgres(): PDO
{
    return new PDO('pgsql:' . (getenv('POSTGRES') ?: 'host=127.0.0.1'));
}

/** @return Generator<list<Entry>> what an earlier run left unacknowledged, and then what is new, or nothing */
function batches(Redis $redis): Generator
{
    $redis->xGroup('CREATE', STREAM, GROUP, '0', true);
    for ($after = '0'; true;) {
        $reply = $redis->xReadGroup(GROUP, getenv('CONSUMER') ?: 'first', [STREAM => $after], 64, 200);
        $reply === false && throw new RuntimeException('cannot read the stream: ' . $redis->getLastError());
        $entries = [];
        foreach ($reply[STREAM] ?? [] as $key => $fields) {
            $entries[] = new Entry($key, (string) ($fields['order'] ?? ''));
        }
        $after = $after === '>' || !$entries ? '>' : end($entries)->key;
        yield $entries;
    }
}

connectPostgres()->exec('CREATE TABLE IF NOT EXISTS orders (
    entry text PRIMARY KEY, item text NOT NULL, quantity int NOT NULL CHECK (quantity > 0))');

$runtime = new ReactorRuntime();
$system = ActorSystem::create('consumer', $runtime);
$shared = [new Pool($runtime, connectPostgres(...), 8), connectRedis()];
$workers = array_map(
    fn (int $number) => $system->spawn(Worker::class, "worker-$number", $shared, new Mailbox(4)),
    range(1, WORKERS),
);

$terminated = $runtime->signal(SIGTERM);
$runtime->spawn(function () use ($workers, $terminated): void {
    echo "consuming\n";
    $sent = 0;
    try {
        foreach (batches(connectRedis()) as $entries) {
            foreach ($entries as $entry) {
                $workers[$sent++ % WORKERS]->send($entry);
            }
            if ($terminated->done()) {
                return;
            }
        }
    } finally {
        $terminated->cancel();
    }
});

// This returns when the reader has ended and the workers have emptied their mailboxes.
$runtime->run();
$system->close();
echo "drained\n";
