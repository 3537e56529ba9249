<?php

declare(strict_types=1);

namespace Actium\Tests;

use Actium\Testing\WithActors;
use PHPUnit\Framework\TestCase;
use RuntimeException;

/** A test that overlooks a failure. WithActorsTest runs it, and expects it to fail. */
final class Careless extends TestCase
{
    use WithActors;

    public function testNothing(): void
    {
        $this->runtime()->engine()->log->quiet = true;
        $this->system()->spawn(fn () => throw new RuntimeException('boom'))->tell(1);
        $this->runtime()->drain();
    }
}
