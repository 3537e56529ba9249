<?php

// Supervision: a worker that fails is restarted after a backoff, and tries its job again.

declare(strict_types=1);

use Actium\{Actor, ActorSystem, Context, Duration, Supervision};
use Actium\Runtime\{FiberRuntime, Runtime, StepRuntime};

require __DIR__ . '/../../../bindings/php/autoload.php';

final class Worker extends Actor
{
    public function __construct(private readonly Closure $job)
    {
    }

    public function onStart(Context $ctx): void
    {
        // A message that failed is never delivered again, so each instance asks anew.
        $ctx->self()->tell($this->job);
    }

    public function receive(Context $ctx, mixed $message): void
    {
        $message();
        $ctx->stop();
    }
}

// Runs a job that fails twice, and gives the time of each attempt in milliseconds.
$attempts = function (Runtime $runtime, string $format): array {
    $now = fn (): int => (int) $runtime->clock()->now()->format('Uv');
    $began = $now();
    $times = [];
    $job = function () use ($now, $began, $format, &$times): void {
        $times[] = $now() - $began;
        $succeeded = count($times) === 3;
        printf($format, count($times), end($times), $succeeded ? 'succeeded' : 'failed');
        if (!$succeeded) {
            throw new RuntimeException('the service is unavailable');
        }
    };

    $system = ActorSystem::create('retry', $runtime);
    $system->spawn(Worker::class, 'worker', [$job], supervision: new Supervision(backoff: Duration::millis(100)));
    $runtime->run();
    $system->close();

    return $times;
};

echo "virtual time\n";
// Virtual time is exact, so a test can say when each attempt must happen.
if ($attempts(new StepRuntime(), "attempt %d at %d ms %s\n") !== [0, 100, 300]) {
    throw new LogicException('the backoff should have been 100 ms, and then 200 ms');
}

echo "real time\n";
$attempts(new FiberRuntime(), "attempt %1\$d %3\$s\n");
