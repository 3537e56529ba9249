<?php

declare(strict_types=1);

namespace Chat;

use Actium\ActorSystem;
use Actium\Io\Socket;
use Actium\Runtime\StepRuntime;
use PHPUnit\Framework\TestCase;

require_once __DIR__ . '/chat.php';

/** The network is in memory, so these tests open no port and never wait. */
final class ChatTest extends TestCase
{
    private StepRuntime $runtime;
    private ActorSystem $system;

    protected function setUp(): void
    {
        $this->runtime = new StepRuntime(defaultMailboxCapacity: 1000);
        $this->system = ActorSystem::create('chat', $this->runtime);
        start($this->system, $this->runtime->listen('127.0.0.1:7000'));
    }

    protected function tearDown(): void
    {
        $this->system->close();
    }

    public function testALineReachesItsRoomAndNoOther(): void
    {
        [$one, $two, $three] = [$this->connect(), $this->connect(), $this->connect()];
        self::assertSame("* you are guest3 in attic\n", $this->exchange($three, '/join attic'));
        self::assertSame("* you are ann in lobby\nann: hello\n", $this->exchange($one, "/name ann\nhello"));
        self::assertSame("ann: hello\n", $two->read());
        self::assertSame("guest3: alone\n", $this->exchange($three, 'alone'));
    }

    public function testALineThatIsTooLongClosesItsSender(): void
    {
        self::assertSame('', $this->exchange($this->connect(), str_repeat('x', LONGEST_LINE + 1)));
    }

    public function testAClientThatStopsReadingIsClosedAndHarmsNobodyElse(): void
    {
        [$deaf, $talker] = [$this->connect(), $this->connect()];
        $line = str_repeat('x', 4000);
        for ($count = 0; $count < 500; ++$count) {
            self::assertSame("guest2: $line\n", $this->exchange($talker, $line));
        }
        for ($heard = 0; ($bytes = $deaf->read()) !== ''; $this->runtime->drain()) {
            $heard += strlen($bytes);
        }
        self::assertLessThan(500 * 4000, $heard);
    }

    private function connect(): Socket
    {
        $client = $this->runtime->spawn(fn (): Socket => $this->runtime->connect('127.0.0.1:7000'));
        $this->runtime->drain();
        self::assertStringMatchesFormat("* you are guest%d in lobby\n", $client->result()->read());

        return $client->result();
    }

    private function exchange(Socket $client, string $line): string
    {
        $client->write("$line\n");
        $this->runtime->drain();

        return $client->read();
    }
}
