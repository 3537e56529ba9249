<?xml version="1.0"?>
<phpunit bootstrap="tests/bootstrap.php" cacheResult="false" failOnRisky="true" failOnWarning="true"
         failOnSkipped="true" convertDeprecationsToExceptions="true">
    <testsuites>
        <testsuite name="actium">
            <directory>tests</directory>
            <directory>../../examples/chat/php</directory>
        </testsuite>
    </testsuites>
</phpunit>
