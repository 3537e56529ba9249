<?php

declare(strict_types=1);

namespace Actium\Tests;

use Actium\ActiumError;
use Actium\Context;
use Actium\Duration;
use Actium\Io\Accepted;
use Actium\Io\Closed;
use Actium\Io\Data;
use Actium\Io\IoError;
use Actium\Io\Socket;
use Actium\Io\SocketClosed;
use Actium\Runtime\FiberRuntime;
use Actium\Runtime\ReactorRuntime;
use Actium\Runtime\StepRuntime;
use Actium\Supervision;
use Actium\Timeout;
use RuntimeException;
use ValueError;

final class SocketTest extends SystemTestCase
{
    public static function runtimes(): array
    {
        return ['step' => [StepRuntime::class], 'fiber' => [FiberRuntime::class], 'reactor' => [ReactorRuntime::class]];
    }

    /** @dataProvider runtimes */
    public function testBytesArriveWholeAndThenTheEnd(string $runtime): void
    {
        $this->useRuntime(new $runtime());
        $bytes = str_repeat("a\0\xff", 3_000_000);
        $this->inTask(function () use ($bytes): void {
            [$client, $server] = $this->pair();
            self::assertSame($client->address(), $server->peerAddress());
            $parts = str_split($bytes, 50_000);
            $this->runtime->spawn(fn () => [array_map($client->write(...), $parts), $client->close()]);
            for ($text = $server->read(1); ($more = $server->read()) !== '';) {
                $text .= $more;
            }
            self::assertTrue($text === $bytes);
            $server->close();
            self::thrown($server->read(...), SocketClosed::class);
        });
    }

    /** @dataProvider runtimes */
    public function testDeliveredSocketsAreTheSameObjectsInTheirMail(string $runtime): void
    {
        $this->useRuntime(new $runtime());
        $listener = $this->runtime->listen('127.0.0.1:0');
        $listener->deliverTo($this->system->spawn(function (Context $ctx, object $mail): void {
            $this->seen[] = $mail;
            if ($mail instanceof Accepted) {
                $mail->socket->deliverTo($ctx->self());
            } elseif ($mail instanceof Closed && $mail->socket instanceof Socket) {
                $ctx->runtime()->yield();
                $this->seen[0]->listener->close();
            }
        }));
        $this->inTask(function () use ($listener): void {
            $client = $this->runtime->connect($listener->address());
            $client->write("a\0b");
            $client->close();
        });
        $socket = $this->seen[0]->socket;
        $classes = array_map('get_class', $this->seen);
        self::assertSame([Accepted::class, Data::class, Closed::class, Closed::class], $classes);
        self::assertSame(
            [[$listener, $socket], [$socket, "a\0b"], [$socket, null], [$listener, null]],
            array_map(fn (object $mail): array => array_values((array) $mail), $this->seen),
        );
    }

    /** @dataProvider runtimes */
    public function testAWriteToAPeerThatLagsWaitsTimesOutOrIsRefused(string $runtime): void
    {
        $this->useRuntime(new $runtime());
        $this->inTask(function (): void {
            [$client, $server] = $this->pair();
            self::assertSame(Timeout::class, self::thrown(fn () => $server->read(1, Duration::millis(1)))::class);
            $block = str_repeat('x', 65536);
            self::thrown(function () use ($client, $block): void {
                for ($count = 0; $count < 10_000; ++$count) {
                    $client->write($block, Duration::millis(20));
                }
            }, Timeout::class);
            self::assertFalse($client->tryWrite($block));
            $server->close();
            $client->close();
        });
    }

    /** @dataProvider runtimes */
    public function testTheSystemsErrorsCarryTheirErrno(string $runtime): void
    {
        $this->useRuntime(new $runtime());
        $listener = $this->runtime->listen('127.0.0.1:0');
        $address = $listener->address();
        $taken = self::thrown(fn () => $this->runtime->listen($address), IoError::class, $address);
        $listener->close();
        $refused = $this->inTask(fn () => self::thrown(fn () => $this->runtime->connect($address), IoError::class));
        self::assertSame(
            ['Address already in use', 'Connection refused'],
            [posix_strerror($taken->getCode()), posix_strerror($refused->getCode())],
        );
    }

    public function testAResetIsTheErrorOfClosed(): void
    {
        $this->useRuntime(new ReactorRuntime());
        $this->inTask(function (): void {
            $listener = $this->runtime->listen('127.0.0.1:0');
            $client = stream_socket_client("tcp://{$listener->address()}");
            $server = $listener->accept();
            $listener->close();
            $server->write('never read');
            $server->deliverTo($this->recorder());
            $this->runtime->waitForRead($client);
            fclose($client);
        });
        self::assertSame('Connection reset by peer', posix_strerror($this->seen[0]->error->getCode()));
    }

    public function testARestartClosesOldSocketsAndKeepsOneThatCameMeanwhile(): void
    {
        [[$oldPeer, $old], [$newPeer, $new]] = $this->inTask(fn (): array => [$this->pair(), $this->pair()]);
        $ref = $this->system->spawn(
            fn ($ctx, Data $mail) => $this->seen[] = $mail->data === 'fail' ? throw new RuntimeException() : $mail,
            supervision: new Supervision(backoff: Duration::seconds(1)),
        );
        $old->deliverTo($ref);
        $oldPeer->write('fail');
        $this->runtime->drain();
        $new->deliverTo($ref);
        $newPeer->write('hello');
        $this->runtime->runFor(Duration::seconds(2));
        self::assertSame([false, $new], [$old->isOpen(), $this->seen[0]->socket]);
    }

    public function testAReadThatCannotWaitTakesNothing(): void
    {
        [$client, $server] = $this->inTask($this->pair(...));
        self::thrown($server->read(...), ActiumError::class, 'start a task');
        $client->write('hello');
        $this->runtime->drain();
        self::assertSame('hello', $server->read());
    }

    /** @dataProvider runtimes */
    public function testFilesAndNamesAreReadWithoutBlocking(string $runtime): void
    {
        $this->useRuntime(new $runtime());
        $path = stream_get_meta_data($file = tmpfile())['uri'];
        $this->inTask(function () use ($path): void {
            $this->runtime->writeFile($path, "ab\0");
            $this->runtime->writeFile($path, 'cd', append: true);
            self::assertSame("ab\0cd", $this->runtime->readFile($path));
            self::assertSame("b\0", $this->runtime->readFile($path, 1, 2));
            self::thrown(fn () => $this->runtime->readFile("$path/missing"), IoError::class, "$path/missing");
            self::assertContains('127.0.0.1', $this->runtime->lookup('localhost'));
        });
        fclose($file);
    }

    public function testWhatCWouldMisreadIsRefused(): void
    {
        foreach (['listen', 'connect', 'lookup', 'readFile'] as $method) {
            self::thrown(fn () => $this->runtime->$method("localhost\0:1"), ValueError::class, 'NUL');
        }
        self::thrown(fn () => $this->runtime->signal((1 << 32) + SIGUSR1), ValueError::class, 'no signal');
        self::thrown(fn () => $this->runtime->readFile(__FILE__, 0, -1), ValueError::class, 'most');
    }

    public function testASignalSettlesItsFuture(): void
    {
        $program = Program::onRuntime('ReactorRuntime', '
            $signal = $runtime->signal(SIGHUP);
            $runtime->spawn(fn () => [print "ready\n", $signal->await(), print "hung up"]);
            $runtime->run();');
        $program->readLine();
        $program->signal(SIGHUP);
        $program->expect('hung up');
    }

    private function pair(): array
    {
        $listener = $this->runtime->listen('127.0.0.1:0');
        $pair = [$this->runtime->connect($listener->address()), $listener->accept()];
        $listener->close();

        return $pair;
    }
}
