<?php

declare(strict_types=1);

namespace Actium\Tests;

use PHPUnit\Framework\Assert;

/** A PHP program in a process of its own. */
final class Program
{
    public const ROOT = __DIR__ . '/..';
    private const HEAD = 'use Actium\{Actor, ActorSystem, Context, Duration, Interrupted};'
        . 'use Actium\Runtime\{FiberRuntime, ReactorRuntime, StepRuntime};';

    private $process;
    private array $pipes = [];
    private $errors;

    public function __construct(array $arguments, array $environment = [])
    {
        $this->errors = tmpfile();
        $this->process = proc_open(
            [PHP_BINARY, '-d', 'display_errors=stderr', '-d', 'error_reporting=-1', ...$arguments],
            [1 => ['socket'], 2 => $this->errors],
            $this->pipes,
            null,
            $environment + getenv(),
        );
        stream_set_timeout($this->pipes[1], 100);
    }

    public function __destruct()
    {
        if (is_resource($this->process)) {
            proc_terminate($this->process, SIGKILL);
        }
    }

    public static function start(string $code, array $settings = [], array $environment = []): self
    {
        $options = array_map(fn (string $setting): string => "-d$setting", $settings);
        $require = 'require ' . var_export(self::ROOT . '/autoload.php', true) . ';';

        return new self([...$options, '-r', self::HEAD . $require . $code], $environment);
    }

    /** With $runtime and $system made. */
    public static function onRuntime(string $runtime, string $code, array $settings = []): self
    {
        return self::start("\$system = ActorSystem::create('test', \$runtime = new $runtime()); $code", $settings);
    }

    public function readLine(): string
    {
        return (string) fgets($this->pipes[1]);
    }

    /** Sends a signal once the process is asleep. */
    public function signalWhileWaiting(int $signal): void
    {
        $pid = proc_get_status($this->process)['pid'];
        for ($tries = 0; !str_contains(file_get_contents("/proc/$pid/stat"), ') S '); ++$tries) {
            $tries < 10_000 ? usleep(1_000) : Assert::fail('the program never waited');
        }
        $this->signal($signal);
    }

    public function signal(int $signal): void
    {
        proc_terminate($this->process, $signal);
    }

    /** Checks the rest of the output and the exit status, and gives standard error. */
    public function expect(string $output, int $status = 0): string
    {
        $actual = $this->output();
        $actualStatus = proc_close($this->process);
        rewind($this->errors);
        $errors = stream_get_contents($this->errors);
        Assert::assertStringMatchesFormat($output, $actual, $errors);
        Assert::assertSame($status, $actualStatus, $errors);

        return $errors;
    }

    private function output(): string
    {
        $output = stream_get_contents($this->pipes[1]);
        if (stream_get_meta_data($this->pipes[1])['timed_out']) {
            $this->signal(SIGKILL);
        }

        return $output;
    }
}
