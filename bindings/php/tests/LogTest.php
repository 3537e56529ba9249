<?php

declare(strict_types=1);

namespace Actium\Tests;

use Actium\Supervision;
use RuntimeException;
use TypeError;

final class LogTest extends SystemTestCase
{
    public function testAFailureIsLoggedAndRecordedWithItsExceptionPathAndMessage(): void
    {
        $error = new RuntimeException("two\nlines");
        $this->system->spawn(fn () => throw $error, 'worker', supervision: new Supervision())->tell(['job']);
        $this->runtime->drain();
        [$entry] = $this->journal->entries;
        self::assertSame(['error', 'test', $error], [$entry['level'], $entry['system'], $entry['exception']]);
        self::assertStringMatchesFormat('%S/user/worker%SRuntimeException: two lines%S', $entry['message']);
        self::assertSame(['/user/worker', ['job'], $error], array_values((array) $this->system->failures()->recent[0]));
    }

    public function testADeadLetterIsAWarning(): void
    {
        $this->system->spawn(fn ($ctx) => $ctx->unhandled())->tell('what');
        $this->runtime->drain();
        self::assertSame(['warning'], array_column($this->journal->entries, 'level'));
    }

    public function testASupervisionFunctionMustGiveADirective(): void
    {
        $supervision = new Supervision(fn () => 'restart');
        $this->system->spawn(fn () => throw new RuntimeException(), supervision: $supervision)->tell(1);
        self::thrown($this->runtime->run(...), TypeError::class, 'must return a Directive');
    }

    public function testWithNoLoggerTheTraceGoesToTheErrorLog(): void
    {
        $errors = Program::onRuntime('FiberRuntime', '
            function deep() { throw new class ("boom") extends LogicException {}; }
            $system->spawn(fn () => deep(), "worker")->tell(1);
            $runtime->run();
        ')->expect('');
        self::assertStringMatchesFormat('[actium test] error: %S/user/worker%Sboom%AStack trace:%Adeep()%A', $errors);
    }

    public function testALoggerThatThrowsLosesNothing(): void
    {
        $errors = Program::start('
            require "Psr/Log/autoload.php";
            $logger = new class extends Psr\Log\AbstractLogger {
                public function log($level, $message, array $context = []): void { throw new Exception("disk full"); }
            };
            $system = ActorSystem::create("test", $runtime = new FiberRuntime(), logger: $logger);
            $system->spawn(fn () => throw new Exception("boom"))->tell(1);
            $runtime->run();
        ')->expect('');
        self::assertStringMatchesFormat('%Aboom%Athe logger failed%Adisk full%A', $errors);
    }
}
