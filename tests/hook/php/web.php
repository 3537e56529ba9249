<?php

// Answers GET /MILLISECONDS/TEXT with TEXT after that long, to many at once, until its input ends.

declare(strict_types=1);

$context = stream_context_create(['socket' => ['backlog' => 128]]);
$listener = stream_socket_server('tcp://127.0.0.1:0', context: $context);
echo stream_socket_get_name($listener, false), "\n";
$clients = $due = [];
while (true) {
    $ready = [STDIN, $listener, ...$clients];
    $none = null;
    stream_select($ready, $none, $none, 0, $due ? 2000 : 500_000);
    foreach ($ready as $stream) {
        if ($stream === STDIN) {
            exit;
        } elseif ($stream === $listener) {
            $client = stream_socket_accept($listener);
            $clients[(int) $client] = $client;
        } elseif (preg_match('~^GET /(\d+)/(\S+)~', (string) @fread($stream, 8192), $request)) {
            $due[] = [microtime(true) + $request[1] / 1000, $stream, $request[2]];
        } elseif (feof($stream)) {
            unset($clients[(int) $stream]);
        }
    }
    foreach ($due as $key => [$time, $stream, $text]) {
        if ($time <= microtime(true)) {
            @fwrite($stream, "HTTP/1.0 200 OK\r\nContent-Length: " . strlen($text) . "\r\n\r\n$text");
            @stream_socket_shutdown($stream, STREAM_SHUT_WR);
            unset($due[$key]);
        }
    }
}
