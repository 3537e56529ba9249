<?php

// One scenario on two runtimes: stepped under virtual time, and then run on the real clock.

declare(strict_types=1);

use Actium\{ActorSystem, Context, Duration};
use Actium\Runtime\{FiberRuntime, Runtime, StepRuntime};

require __DIR__ . '/../../../bindings/php/autoload.php';

$start = function (Runtime $runtime): ActorSystem {
    $system = ActorSystem::create('demo', $runtime);

    $counted = 0;
    $counter = $system->spawn(function (Context $ctx) use (&$counted): void {
        printf("%s counted %d\n", $ctx->self()->path(), ++$counted);
    }, name: 'counter');

    $ticks = 0;
    $timer = null;
    $ticker = $system->spawn(function (Context $ctx, string $tick) use ($counter, &$ticks, &$timer): void {
        $ctx->forward($counter, $tick);
        if (++$ticks === 3) {
            $timer->cancel();
        }
    }, name: 'ticker');

    $period = Duration::millis(100);
    $timer = $runtime->scheduleRepeatedly($period, $period, fn () => $ticker->tell('tick'));

    return $system;
};

echo "step runtime, virtual time\n";
$runtime = new StepRuntime();
$system = $start($runtime);
$elapsed = 0;
foreach ([250, 100] as $millis) {
    $runtime->advanceTime(Duration::millis($millis));
    $elapsed += $millis;
    $pending = $runtime->pendingMessageCount();
    printf("after %d ms: %d %s pending\n", $elapsed, $pending, $pending === 1 ? 'message' : 'messages');
    $runtime->drain();
}
$system->close();

echo "fiber runtime, real time\n";
$runtime = new FiberRuntime();
$system = $start($runtime);
$runtime->run();
$system->close();
