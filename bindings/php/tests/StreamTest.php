<?php

declare(strict_types=1);

namespace Actium\Tests;

use Actium\Duration;
use Actium\Io\SocketClosed;
use Actium\Runtime\FiberRuntime;
use Actium\Runtime\ReactorRuntime;
use Actium\Timeout;
use TypeError;
use ValueError;

final class StreamTest extends SystemTestCase
{
    /** @dataProvider kindsOnRuntimes */
    public function testAReaderWakesWhenItsOwnStreamHasData(string $runtime, string $kind): void
    {
        $this->useRuntime(new $runtime());
        [$reader, $writer, $owner] = self::$kind() + [2 => null];
        $this->runtime->spawn(function () use ($writer): void {
            $this->runtime->sleep(Duration::millis(5));
            $this->runtime->waitForWrite($writer);
            $this->seen[] = 'written';
            fwrite($writer, "12\n");
        });
        $this->inTask(function () use ($reader): void {
            $this->runtime->waitForRead($reader, Duration::seconds(20));
            $this->seen[] = 'readable';
            $this->seen[] = fread($reader, 3);
        });
        self::assertSame(['written', 'readable', "12\n"], $this->seen);
        unset($owner);
    }

    public static function kindsOnRuntimes(): iterable
    {
        foreach (self::runtimes() as $name => [$runtime]) {
            foreach (['pair', 'tcp', 'udp', 'pipe', 'filtered', 'wrapped', 'above1024'] as $kind) {
                yield "$kind on $name" => [$runtime, $kind];
            }
        }
    }

    public static function runtimes(): array
    {
        return ['fiber' => [FiberRuntime::class], 'reactor' => [ReactorRuntime::class]];
    }

    /** @dataProvider runtimes */
    public function testDataInPhpsBufferCountsAsReadable(string $runtime): void
    {
        $this->useRuntime(new $runtime());
        [$reader, $writer] = self::pair();
        fwrite($writer, "one\ntwo\n");
        fgets($reader);
        $this->inTask(function () use ($reader): void {
            $this->runtime->waitForRead($reader, Duration::seconds(20));
            self::assertSame("two\n", fgets($reader));
            self::thrown(fn () => $this->runtime->waitForRead($reader, Duration::millis(1)), Timeout::class);
        });
    }

    /** @dataProvider runtimes */
    public function testDataThatTlsHasDecryptedCountsAsReadable(string $runtime): void
    {
        $this->useRuntime(new $runtime());
        [$reader, $writer] = self::tls();
        fwrite($writer, 'abcdef');
        stream_set_read_buffer($reader, 0);
        $this->inTask(function () use ($reader): void {
            for ($text = ''; strlen($text) < 6; $text .= fread($reader, 2)) {
                $this->runtime->waitForRead($reader, Duration::seconds(20));
            }
            self::assertSame('abcdef', $text);
        });
    }

    /** @dataProvider runtimes */
    public function testAWriterWaitsUntilThePeerHasRead(string $runtime): void
    {
        $this->useRuntime(new $runtime());
        [$reader, $writer] = self::pair();
        stream_set_blocking($writer, false);
        for ($sent = 0; $count = fwrite($writer, str_repeat('x', 4096));) {
            $sent += $count;
        }
        $this->runtime->scheduleOnce(Duration::millis(5), fn () => $this->seen[] = stream_get_contents($reader, $sent));
        $this->inTask(function () use ($writer): void {
            $this->runtime->waitForWrite($writer);
            self::assertCount(1, $this->seen);
        });
    }

    /** @dataProvider runtimes */
    public function testFilesMemoryAndEndedStreamsAreAlwaysReady(string $runtime): void
    {
        $this->useRuntime(new $runtime());
        $streams = [tmpfile(), fopen('php://memory', 'r+'), fopen('php://temp', 'r+'), self::pair()[0]];
        $this->inTask(function () use ($streams): void {
            foreach ($streams as $stream) {
                $this->runtime->waitForRead($stream);
                $this->runtime->waitForWrite($stream);
                self::assertSame('', fread($stream, 1));
            }
        });
    }

    /** @dataProvider runtimes */
    public function testClosingAStreamEndsTheWaitsOnIt(string $runtime): void
    {
        $this->useRuntime(new $runtime());
        $pair = self::pair();
        $this->runtime->scheduleOnce(Duration::millis(2), fn () => fclose($pair[0]));
        $limited = fn () => $this->runtime->waitForRead($pair[0], Duration::seconds(20));
        $this->runtime->spawn(fn () => self::thrown($limited, SocketClosed::class));
        $this->inTask(fn () => self::thrown(fn () => $this->runtime->waitForRead($pair[0]), SocketClosed::class));
    }

    public function testWhatCannotBeWaitedOnIsRefused(): void
    {
        $closed = tmpfile();
        fclose($closed);
        foreach ([0, $closed, stream_context_create()] as $stream) {
            self::thrown(fn () => $this->runtime->waitForRead($stream), TypeError::class, 'open stream');
        }
        self::thrown(fn () => $this->runtime->waitForRead(opendir(__DIR__)), ValueError::class, 'no descriptor');
    }

    public static function pair(): array
    {
        return stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
    }

    public static function tcp(): array
    {
        $server = stream_socket_server('tcp://127.0.0.1:0');
        $client = stream_socket_client('tcp://' . stream_socket_get_name($server, false));

        return [$client, stream_socket_accept($server)];
    }

    public static function udp(): array
    {
        $server = stream_socket_server('udp://127.0.0.1:0', flags: STREAM_SERVER_BIND);

        return [$server, stream_socket_client('udp://' . stream_socket_get_name($server, false))];
    }

    public static function pipe(): array
    {
        $process = proc_open(['cat'], [['pipe', 'r'], ['pipe', 'w']], $pipes);

        return [$pipes[1], $pipes[0], $process];
    }

    public static function filtered(): array
    {
        $pair = self::pair();
        stream_set_blocking($pair[0], false);
        stream_filter_append($pair[0], 'string.rot13');

        return $pair;
    }

    public static function wrapped(): array
    {
        [Wrapper::$inner, $writer] = self::pair();
        stream_wrapper_register('wrapped', Wrapper::class);
        $reader = fopen('wrapped://', 'r');
        stream_wrapper_unregister('wrapped');

        return [$reader, $writer];
    }

    public static function above1024(): array
    {
        $hard = posix_getrlimit()['hard openfiles'];
        posix_setrlimit(POSIX_RLIMIT_NOFILE, $hard, $hard);
        $fillers = array_map(fn () => fopen(__FILE__, 'r'), range(0, 1024));

        return [...self::pair(), $fillers];
    }

    private static function tls(): array
    {
        $key = openssl_pkey_new(['private_key_type' => OPENSSL_KEYTYPE_EC, 'curve_name' => 'prime256v1']);
        openssl_x509_export(openssl_csr_sign(openssl_csr_new(['CN' => 'localhost'], $key), null, $key, 1), $public);
        openssl_pkey_export($key, $private);
        fwrite($file = tmpfile(), $public . $private);
        $path = stream_get_meta_data($file)['uri'];
        $pair = self::tcp();
        foreach ($pair as $stream) {
            stream_set_blocking($stream, false);
            $options = ['local_cert' => $path, 'cafile' => $path, 'peer_name' => 'localhost'];
            array_walk($options, fn ($value, $name) => stream_context_set_option($stream, 'ssl', $name, $value));
        }
        $shaking = [STREAM_CRYPTO_METHOD_TLS_CLIENT, STREAM_CRYPTO_METHOD_TLS_SERVER];
        while ($shaking) {
            $unfinished = fn (int $method, int $side) => stream_socket_enable_crypto($pair[$side], true, $method) === 0;
            $shaking = array_filter($shaking, $unfinished, ARRAY_FILTER_USE_BOTH);
        }

        return $pair;
    }
}
