<?php

declare(strict_types=1);

namespace Actium\Tests;

use Actium\Runtime\StepRuntime;
use Actium\Testing\ExplorationFailed;
use Actium\Testing\Explorer;
use Actium\Testing\ScheduleMismatch;
use Actium\Tests\Conformance\Scenario;
use PHPUnit\Framework\TestCase;
use UnexpectedValueException;

final class ConformanceTest extends TestCase
{
    /** @dataProvider scenarios */
    public function testScenarioGivesItsTrace(string $runtime, array $scenario): void
    {
        self::assertSame($scenario['trace'], Scenario::on($runtime, $scenario)->play());
    }

    /** @dataProvider explorations */
    public function testSeedsAndSchedulesMeanWhatTheyDoInEveryLanguage(array $data): void
    {
        $outcome = [];
        $firstFailure = null;
        $scenario = function (StepRuntime $runtime) use ($data, &$firstFailure): void {
            $trace = (new Scenario($data, $runtime))->play();
            if ($trace !== $data['trace']) {
                $firstFailure ??= $trace;
                throw new UnexpectedValueException('the trace differs');
            }
        };
        try {
            isset($data['schedule'])
                ? Explorer::replay($scenario, $data['schedule'])
                : Explorer::explore($scenario, seed: $data['seed']);
        } catch (ExplorationFailed $failed) {
            $outcome = ['found' => $failed->schedule, 'first_failure' => $firstFailure];
        } catch (ScheduleMismatch $mismatch) {
            $outcome = ['mismatch' => $mismatch->turn];
        }
        $expected = array_intersect_key($data, array_flip(['found', 'mismatch', 'first_failure']));
        self::assertEquals($expected, $outcome);
    }

    public static function scenarios(): iterable
    {
        foreach (self::read('scenarios') as $name => $scenario) {
            foreach ($scenario['runtimes'] ?? ['step', 'fiber', 'reactor'] as $runtime) {
                yield "$name ($runtime)" => [$runtime, $scenario];
            }
        }
    }

    public static function explorations(): iterable
    {
        foreach (self::read('explorations') as $name => $exploration) {
            yield $name => [$exploration];
        }
    }

    private static function read(string $folder): iterable
    {
        foreach (glob(dirname(__DIR__, 3) . "/tests/conformance/$folder/*.json") as $file) {
            foreach (json_decode(file_get_contents($file), true, flags: JSON_THROW_ON_ERROR) as $entry) {
                yield basename($file, '.json') . ": {$entry['name']}" => $entry;
            }
        }
    }
}
