<?php

declare(strict_types=1);

namespace Actium\Tests;

use PHPUnit\Framework\TestCase;

final class LibraryTest extends TestCase
{
    private const TRY = '
        try { new StepRuntime(); echo "loaded"; } catch (Actium\ActiumError $error) { echo $error->getMessage(); }';

    private string $folder;

    protected function setUp(): void
    {
        $this->folder = sys_get_temp_dir() . '/actium-' . bin2hex(random_bytes(8));
        mkdir($this->folder);
    }

    protected function tearDown(): void
    {
        exec('rm -r ' . escapeshellarg($this->folder));
    }

    public function testAMissingLibrarySaysHowToInstallIt(): void
    {
        Program::start(self::TRY, [], ['ACTIUM_LIBRARY' => '/missing.so'])->expect('cannot load /missing.so%smeson%s');
    }

    public function testALibraryWithAnotherAbiIsRefused(): void
    {
        file_put_contents("$this->folder/other.c", 'int actium_abi_version(void) { return 2 << 16 | 3; }');
        exec('cd ' . escapeshellarg($this->folder) . ' && cc -shared -o other.so other.c');
        Program::start(self::TRY, [], ['ACTIUM_LIBRARY' => "$this->folder/other.so"])->expect('%s has ABI 2.3, %s');
    }

    public function testForbiddenFfiNamesTheSetting(): void
    {
        Program::start(self::TRY, ['ffi.enable=0'])->expect('%sffi.enable%s');
    }

    public function testPsr20IsLeftToAnEarlierAutoloader(): void
    {
        (new Program(['-r', '
            spl_autoload_register(fn ($name) => str_starts_with($name, "Psr")
                && eval("namespace Psr\Clock; interface ClockInterface { const WHOSE = \"theirs\"; }"));
            require $argv[1];
            echo (new Actium\Runtime\StepRuntime())->clock()::WHOSE;
        ', Program::ROOT . '/autoload.php']))->expect('theirs');
    }

    public function testComposersAutoloaderFindsEverything(): void
    {
        $command = 'COMPOSER_VENDOR_DIR=%s composer dump-autoload --quiet --no-interaction --working-dir=%s';
        exec(sprintf($command, escapeshellarg($this->folder), escapeshellarg(Program::ROOT . '/../..')));
        $code = 'require $argv[1]; echo (new Actium\Runtime\StepRuntime())->clock()->now()->format("Y");';
        (new Program(['-r', $code, "$this->folder/autoload.php"]))->expect('2026');
    }

    /** PHP's own web server has the rules of FPM: FFI only in preloaded code, and one process for many requests. */
    public function testPreloadedCodeServesRequestAfterRequest(): void
    {
        file_put_contents("$this->folder/index.php", '<?php
            $runtime = new Actium\Runtime\FiberRuntime();
            $system = Actium\ActorSystem::create("web", $runtime);
            $echo = $system->spawn(fn ($ctx, $word) => $ctx->reply($word));
            $runtime->spawn(fn () => print $echo->ask($_GET["word"])->await());
            $runtime->spawn(fn () => $runtime->sleep(Actium\Duration::hours(1)));
            $runtime->runFor(Actium\Duration::millis(20));');
        $probe = stream_socket_server('tcp://127.0.0.1:0');
        $address = stream_socket_get_name($probe, false);
        fclose($probe);
        $server = new Program([
            '-dffi.enable=preload',
            '-dffi.preload=' . Program::ROOT . '/src/Raw/actium.h',
            '-dopcache.preload=' . Program::ROOT . '/preload.php',
            '-dopcache.preload_user=' . posix_getpwuid(posix_geteuid())['name'],
            ...['-S', $address, '-t', $this->folder],
        ], ['LD_LIBRARY_PATH' => dirname(getenv('ACTIUM_LIBRARY')), 'ACTIUM_LIBRARY' => '']);
        for ($tries = 0; $tries < 1000 && !@stream_socket_client("tcp://$address"); ++$tries) {
            usleep(10_000);
        }
        foreach (['one', 'two', 'three'] as $word) {
            self::assertSame($word, file_get_contents("http://$address/?word=$word"));
        }
        unset($server);
    }
}
