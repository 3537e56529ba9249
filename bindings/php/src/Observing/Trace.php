<?php

declare(strict_types=1);

namespace Actium\Observing;

use Actium\Raw\Abi;
use Actium\Runtime\Runtime;
use Stringable;

/** The trace that a runtime keeps, as it is when a method is called. */
final readonly class Trace implements Stringable
{
    /** @internal */
    public function __construct(private Runtime $runtime)
    {
    }

    public function text(): string
    {
        return $this->runtime->engine()->monitor->report(Abi::REPORT_TRACE);
    }

    /** A sequence diagram. */
    public function mermaid(): string
    {
        return $this->runtime->engine()->monitor->report(Abi::REPORT_MERMAID);
    }

    /** JSON for Perfetto's trace viewer. */
    public function perfetto(): string
    {
        return $this->runtime->engine()->monitor->report(Abi::REPORT_PERFETTO);
    }

    public function __toString(): string
    {
        return $this->text();
    }
}
