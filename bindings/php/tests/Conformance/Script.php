<?php

declare(strict_types=1);

namespace Actium\Tests\Conformance;

use Actium\ActiumError;
use Actium\ActorFailed;
use Actium\Cancelled;
use Actium\Timeout;
use ReflectionClass;
use Throwable;
use ValueError;

/** One run of a list of operations. */
final class Script
{
    private const WAITS = ['sleep', 'yield', 'send', 'await', 'await_all', 'await_first', 'await_within'];

    private int $run = 0;

    public function __construct(
        private Scenario $scenario,
        private string $self,
        private ?ScriptedActor $actor = null,
        private string $message = '',
        private string $detail = '',
    ) {
    }

    public static function word(string $name): string
    {
        return strtolower(preg_replace('/\B[A-Z]/', '_$0', $name));
    }

    public function run(string $key, array $operations): void
    {
        $this->run = $this->scenario->runs[$this->self][$key] = ($this->scenario->runs[$this->self][$key] ?? 0) + 1;
        $values = ['$self' => $this->self, '$message' => $this->message, '$detail' => $this->detail];
        foreach ($operations as $operation) {
            $this->execute(...explode(' ', strtr($operation, $values)));
        }
    }

    private function execute(string $verb, string ...$words): void
    {
        match ($verb) {
            'log' => $this->log(implode(' ', $words)),
            'fail' => throw new UserError($words[0]),
            'repeat' => $this->repeat((int) $words[0], array_slice($words, 1)),
            'at' => $this->repeat((int) ($this->run === (int) $words[0]), array_slice($words, 1)),
            default => $this->attempt($verb, $words),
        };
    }

    private function repeat(int $times, array $words): void
    {
        while ($times-- > 0) {
            $this->execute(...$words);
        }
    }

    private function attempt(string $verb, array $words): void
    {
        $waiting = in_array($verb, self::WAITS, true);
        try {
            $result = (new Operations($this->scenario, $this->actor))->perform($verb, $words);
            $waiting = false;
        } catch (ActiumError | UserError | ValueError | Cancelled $error) {
            $result = $waiting && $error instanceof Cancelled ? throw $error : self::describe($error);
            $waiting = false;
        } finally {
            if ($waiting) {
                $this->log('cancelled');
            }
        }
        if ($result !== null) {
            $this->log(implode(' ', [$verb, ...$words, '->', is_bool($result) ? json_encode($result) : $result]));
        }
    }

    private static function describe(Throwable $error): string
    {
        return match (true) {
            $error instanceof UserError => "user_error {$error->getMessage()}",
            $error instanceof ActorFailed => "actor_failed {$error->getPrevious()->getMessage()}",
            $error instanceof Timeout => 'timeout',
            $error instanceof ValueError => 'invalid_argument',
            $error::class === ActiumError::class => 'error',
            default => self::word((new ReflectionClass($error))->getShortName()),
        };
    }

    private function log(string $line): void
    {
        $this->scenario->trace[] = "$this->self: $line";
    }
}
