<?php

// Runs one workload on one subject and prints its figure, or lists the pairs.

declare(strict_types=1);

use Actium\Bench\{OnActium, OnBare, Workloads};
use Actium\Runtime\{FiberRuntime, ReactorRuntime, StepRuntime};

require __DIR__ . '/../../bindings/php/autoload.php';

foreach (['Meter', 'Workloads', 'OnActium', 'Node', 'BareLoop', 'BareActor', 'BareTimer', 'OnBare'] as $class) {
    require __DIR__ . "/$class.php";
}

$subjects = [
    'actium-fiber' => fn (): Workloads => new OnActium(new FiberRuntime()),
    'actium-reactor' => fn (): Workloads => new OnActium(new ReactorRuntime()),
    'actium-step' => fn (): Workloads => new OnActium(new StepRuntime()),
    'bare' => fn (): Workloads => new OnBare(),
];
[, $workload, $subject, $size] = $argv + ['', '', '', ''];

if ($workload === 'list') {
    foreach (Workloads::NAMES as $name) {
        // The step runtime's network is in memory, where no other process can reach it.
        foreach (array_diff(array_keys($subjects), str_starts_with($name, 'echo') ? ['actium-step'] : []) as $each) {
            echo "$name $each\n";
        }
    }
} elseif (in_array($workload, Workloads::NAMES, true) && isset($subjects[$subject]) && (int) $size > 0) {
    try {
        $method = lcfirst(str_replace('-', '', ucwords($workload, '-')));
        printf("%.1f\n", $subjects[$subject]()->$method((int) $size));
    } catch (UnexpectedValueException $wrong) {
        fwrite(STDERR, "$workload on $subject: {$wrong->getMessage()}\n");
        exit(1);
    }
} else {
    fwrite(STDERR, "usage: run list | WORKLOAD SUBJECT SIZE\n");
    exit(2);
}
