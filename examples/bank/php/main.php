<?php

// Request and reply: a task asks an account to move money, and waits for each answer.

declare(strict_types=1);

use Actium\{Actor, ActorSystem, Context};
use Actium\Runtime\FiberRuntime;

require __DIR__ . '/../../../bindings/php/autoload.php';

final class Account extends Actor
{
    private int $balance = 0;

    public function receive(Context $ctx, mixed $message): void
    {
        $ctx->reply(match ($message[0]) {
            'deposit' => $this->balance += $message[1],
            'withdraw' => $message[1] <= $this->balance ? $this->balance -= $message[1] : null,
            'balance' => $this->balance,
        });
    }
}

$runtime = new FiberRuntime();
$system = ActorSystem::create('bank', $runtime);
$account = $system->spawn(Account::class, name: 'account');

$runtime->spawn(function () use ($account): void {
    foreach ([['deposit', 100], ['withdraw', 30], ['withdraw', 500]] as [$action, $amount]) {
        $balance = $account->ask([$action, $amount])->await();
        echo "$action $amount: ", $balance === null ? 'refused' : "balance $balance", "\n";
    }
    echo 'final balance ', $account->ask(['balance'])->await(), "\n";
});

$runtime->run();
$system->close();
