<?php

// What the tests' programs share.

declare(strict_types=1);

use Actium\ActorRef;
use Actium\ActorSystem;
use Actium\Runtime\ReactorConfig;
use Actium\Runtime\ReactorRuntime;

function start(): array
{
    $runtime = new ReactorRuntime(new ReactorConfig(enableCoroutineHook: getenv('HOOK') !== 'off'));

    return [$runtime, ActorSystem::create('test', $runtime)];
}

/** Has a new actor run this code as its handler. */
function handle(Closure $code, mixed $message = 0): ActorRef
{
    $ref = $GLOBALS['system']->spawn(fn ($context, $message) => $code($message));
    $ref->tell($message);

    return $ref;
}

/** Runs fifty such actors, and gives their answers in order. */
function fifty(Closure $code): array
{
    $answers = array_fill(0, 50, null);
    foreach (array_keys($answers) as $number) {
        handle(function (int $number) use ($code, &$answers): void {
            $answers[$number] = $code($number);
        }, $number);
    }
    $GLOBALS['runtime']->run();

    return $answers;
}

/** @SuppressWarnings(PHPMD.MissingImport) */
function redis(): Redis
{
    $redis = new Redis();
    $redis->connect('127.0.0.1', (int) getenv('REDIS_PORT'));

    return $redis;
}

/** @SuppressWarnings(PHPMD.MissingImport) */
function postgres(array $options = []): PDO
{
    return new PDO('pgsql:host=127.0.0.1;dbname=actium;port=' . getenv('POSTGRES_PORT'), 'actium', '', $options);
}

/** @SuppressWarnings(PHPMD.MissingImport) */
function mariadb(array $options = []): PDO
{
    return new PDO('mysql:host=127.0.0.1;dbname=actium;port=' . getenv('MARIADB_PORT'), 'actium', '', $options);
}

/** Starts web.php, which ends with this program, and gives its URL. */
function web(): string
{
    static $server, $pipes;
    $server = proc_open([PHP_BINARY, __DIR__ . '/web.php'], [['pipe', 'r'], ['pipe', 'w']], $pipes);

    return 'http://' . trim(fgets($pipes[1]));
}
