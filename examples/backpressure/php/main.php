<?php

// Backpressure: send() makes a fast producer wait for a slow consumer.

declare(strict_types=1);

use Actium\{ActorSystem, Context, Duration, Mailbox};
use Actium\Runtime\FiberRuntime;

require __DIR__ . '/../../../bindings/php/autoload.php';

$runtime = new FiberRuntime();
$system = ActorSystem::create('backpressure', $runtime);

$consumed = [];
$consumer = $system->spawn(function (Context $ctx, int $item) use ($runtime, &$consumed): void {
    $runtime->sleep(Duration::millis(10));
    $consumed[] = $item;
}, name: 'consumer', mailbox: new Mailbox(capacity: 2));

$producer = $runtime->spawn(function () use ($runtime, $consumer): int {
    $mostWaiting = 0;
    foreach (range(1, 10) as $item) {
        $consumer->send($item);
        $mostWaiting = max($mostWaiting, $runtime->pendingMessageCount());
    }

    return $mostWaiting;
});

$runtime->run();
printf("consumed %d items %s\n", count($consumed), $consumed === range(1, 10) ? 'in order' : 'out of order');
printf("at most %d waited in the mailbox\n", $producer->result());
printf("%d dead letters\n", $system->deadLetters()->count);
$system->close();
