<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\ActiumError;
use Actium\Raw\Abi;
use Psr\Log\LoggerInterface;
use Throwable;

/** @internal Writes to a PSR-3 logger, or else to error_log(). */
final class Log
{
    /** Whether lines are dropped where there is no logger, as the explorer's thousands of runs need. */
    public bool $quiet = false;
    private ?string $system = null;
    private ?LoggerInterface $logger = null;

    public function claim(string $system, ?LoggerInterface $logger): void
    {
        if ($this->system !== null) {
            throw new ActiumError("this runtime already has the system \"$this->system\": make a runtime for each");
        }
        $this->system = $system;
        $this->logger = $logger;
    }

    public function write(int $level, string $text, ?Throwable $error): void
    {
        $name = $level === Abi::LEVEL_ERROR ? 'error' : 'warning';
        if ($this->logger === null) {
            $this->quiet || $this->print($name, $text, $error);
            return;
        }
        try {
            $this->logger->log($name, $text, ['system' => $this->system] + ($error ? ['exception' => $error] : []));
        } catch (Throwable $broken) {
            $this->print($name, $text, $error);
            $this->print('error', 'the logger failed', $broken);
        }
    }

    private function print(string $level, string $text, ?Throwable $error): void
    {
        $source = $this->system === null ? 'actium' : "actium $this->system";
        // error_log() stops at a NUL, and the name of an anonymous class has one.
        error_log(strtr("[$source] $level: $text" . ($error ? "\n$error" : ''), "\0", ' '));
    }
}
