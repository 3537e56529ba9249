<?php

declare(strict_types=1);

namespace Actium\Tests\Hook;

use PHPUnit\Framework\TestCase;

/** Each program has a process of its own. PHPUnit keeps an output buffer open, and so would switch the hook off. */
abstract class HookTestCase extends TestCase
{
    /** The program has $runtime, $system and the functions of prelude.php. */
    protected static function execute(string $code, array $environment = [], array $settings = []): array
    {
        $command = ['timeout', '-s', 'KILL', getenv('UNDER_VALGRIND') ? '300' : '60'];
        if (getenv('UNDER_VALGRIND')) {
            array_push($command, 'valgrind', '--quiet', '--error-exitcode=99');
            $environment += ['USE_ZEND_ALLOC' => '0'];
            $settings[] = 'pcre.jit=0';
        }
        $file = tmpfile();
        fwrite($file, '<?php use Actium\{Actor, Cancelled, Context, Deadlock, Duration, Pool};'
            . 'use Actium\Runtime\{ReactorConfig, ReactorRuntime, StepRuntime};'
            . 'require ' . var_export(\dirname(__DIR__, 3) . '/bindings/php/autoload.php', true) . ';'
            . 'require ' . var_export(__DIR__ . '/prelude.php', true) . ';'
            . '[$runtime, $system] = start();' . "\n$code");
        array_push($settings, 'error_reporting=-1', 'display_errors=0', 'log_errors=1', 'error_log=');
        $options = array_map(fn (string $setting): string => "-d$setting", $settings);
        $output = tmpfile();
        $pipes = [];
        $process = proc_open(
            [...$command, PHP_BINARY, ...$options, stream_get_meta_data($file)['uri']],
            [1 => $output, 2 => $output],
            $pipes,
            null,
            $environment + getenv(),
        );
        $status = proc_close($process);

        return [file_get_contents(stream_get_meta_data($output)['uri']), $status];
    }

    protected static function expect(string $expected, string $code, int $status = 0, array $settings = []): void
    {
        [$output, $actualStatus] = self::execute($code, [], $settings);
        self::assertStringMatchesFormat($expected, $output);
        self::assertSame($status, $actualStatus, $output);
    }

    /** The program must give this output both with the hook and without. */
    protected static function expectEitherWay(string $expected, string $code): void
    {
        if (!getenv('UNDER_VALGRIND')) {
            self::assertSame([$expected, 0], self::execute($code, ['HOOK' => 'off']), 'without the hook');
        }
        self::assertSame([$expected, 0], self::execute($code), 'with the hook');
    }
}
