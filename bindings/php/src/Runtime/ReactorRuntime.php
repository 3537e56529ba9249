<?php

declare(strict_types=1);

namespace Actium\Runtime;

use Actium\Hook\Hook;
use Actium\Raw\Abi;

/** For production: libuv, bounded mailboxes and a limit on coroutines. */
final class ReactorRuntime extends BaseRuntime
{
    public function __construct(private readonly ReactorConfig $config = new ReactorConfig())
    {
        $flags = $config->enableCoroutineHook ? 0 : Abi::NO_COROUTINE_HOOK;
        parent::__construct(Abi::RUNTIME_REACTOR, $flags, $config->defaultMailboxCapacity, $config->maxCoroutines);
        $config->enableCoroutineHook && Hook::install($this->engine);
    }

    public function config(): ReactorConfig
    {
        return $this->config;
    }
}
