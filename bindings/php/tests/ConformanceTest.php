<?php

declare(strict_types=1);

namespace Actium\Tests;

use Actium\Tests\Conformance\Scenario;
use PHPUnit\Framework\TestCase;

final class ConformanceTest extends TestCase
{
    /** @dataProvider scenarios */
    public function testScenarioGivesItsTrace(string $runtime, array $scenario): void
    {
        self::assertSame($scenario['trace'], (new Scenario($scenario, $runtime))->play());
    }

    public static function scenarios(): iterable
    {
        foreach (glob(dirname(__DIR__, 3) . '/tests/conformance/scenarios/*.json') as $file) {
            foreach (json_decode(file_get_contents($file), true, flags: JSON_THROW_ON_ERROR) as $scenario) {
                foreach ($scenario['runtimes'] ?? ['step', 'fiber', 'reactor'] as $runtime) {
                    yield basename($file, '.json') . ": {$scenario['name']} ($runtime)" => [$runtime, $scenario];
                }
            }
        }
    }
}
