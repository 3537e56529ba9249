<?php

declare(strict_types=1);

namespace Actium\Runtime;

use Actium\Raw\Abi;

/** One thread, real time and no configuration: for tools, consumers and development. */
final class FiberRuntime extends BaseRuntime
{
    public function __construct()
    {
        parent::__construct(Abi::RUNTIME_FIBER);
    }
}
