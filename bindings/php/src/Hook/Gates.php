<?php

declare(strict_types=1);

namespace Actium\Hook;

use Actium\Internal\Port;
use Actium\Raw\Abi;
use PDO;
use PDOStatement;
use Redis;

/** @internal The functions of PHP's in which a handler may be parked, and those that must wait while one is. */
final class Gates
{
    private const FUNCTIONS = [
        0 => [
            'sleep', 'usleep', 'time_nanosleep', 'time_sleep_until',
            'file', 'file_get_contents', 'file_put_contents', 'fopen', 'fsockopen', 'get_headers',
            'fclose', 'feof', 'fflush', 'fgetc', 'fgetcsv', 'fgets', 'fprintf', 'fputcsv', 'fputs', 'fread', 'fscanf',
            'fwrite', 'pclose', 'vfprintf', 'socket_get_status', 'socket_set_blocking', 'socket_set_timeout',
            'stream_get_contents', 'stream_get_line', 'stream_get_meta_data', 'stream_set_blocking',
            'stream_set_timeout', 'stream_socket_accept', 'stream_socket_client', 'stream_socket_enable_crypto',
            'stream_socket_recvfrom', 'stream_socket_sendto', 'stream_socket_shutdown',
            'curl_close', 'curl_errno', 'curl_error', 'curl_exec', 'curl_getinfo', 'curl_reset', 'curl_setopt',
            'curl_setopt_array',
            'socket_close', 'socket_connect', 'socket_read', 'socket_recv', 'socket_recvfrom', 'socket_send',
            'socket_sendto', 'socket_shutdown', 'socket_write',
        ],
        Abi::GATE_FACTORY => ['curl_copy_handle', 'curl_init', 'socket_create'],
        Abi::GATE_ARRAYS => ['socket_select', 'stream_select'],
    ];
    private const CLASSES = [
        PDO::class => Abi::GATE_PDO,
        PDOStatement::class => Abi::GATE_STATEMENT,
        Redis::class => 0,
    ];
    /** Every other method finishes before a cancellation is thrown. Those with 0 could wait for ever. */
    private const METHODS = [
        '__construct' => Abi::GATE_CONSTRUCTOR | Abi::GATE_REVIEW,
        'begintransaction' => Abi::GATE_FINISH | Abi::GATE_REVIEW,
        'multi' => Abi::GATE_FINISH | Abi::GATE_REVIEW,
        'pipeline' => Abi::GATE_FINISH | Abi::GATE_REVIEW,
        'blmove' => 0,
        'blmpop' => 0,
        'blpop' => 0,
        'brpop' => 0,
        'brpoplpush' => 0,
        'bzmpop' => 0,
        'bzpopmax' => 0,
        'bzpopmin' => 0,
        'connect' => 0,
        'pconnect' => 0,
        'psubscribe' => 0,
        'subscribe' => 0,
        'xread' => 0,
        'xreadgroup' => 0,
    ];

    private static bool $installed = false;

    /** They stay for the life of the process. A class that is declared later inherits them. */
    public static function install(Port $port): void
    {
        if (self::$installed) {
            return;
        }
        self::$installed = true;
        foreach (self::FUNCTIONS as $flags => $functions) {
            foreach ($functions as $function) {
                $port->call('actium_hook_php_gate', null, $function, $flags);
            }
        }
        $clients = self::clients();
        foreach (get_declared_classes() as $class) {
            foreach ($clients as $client => $flags) {
                is_a($class, $client, true) && self::guard($port, $class, $client, $flags);
            }
        }
    }

    /** @return array<string, int> */
    private static function clients(): array
    {
        // With its pool off, phpredis gives several objects one persistent stream.
        return array_diff_key(self::CLASSES, \ini_get('redis.pconnect.pooling_enabled') ? [] : [Redis::class => 0]);
    }

    private static function guard(Port $port, string $class, string $client, int $flags): void
    {
        foreach (array_map(strtolower(...), get_class_methods($client)) as $method) {
            $port->call('actium_hook_php_gate', $class, $method, $flags | (self::METHODS[$method] ?? Abi::GATE_FINISH));
        }
    }
}
