<?php

declare(strict_types=1);

namespace Actium\Internal;

use FFI;
use TypeError;
use ValueError;

/**
 * @internal Finds the descriptor under a PHP stream.
 *
 * PHP has no function for it, and guessing from inodes fails for pipes and duplicates. So this asks the
 * stream's own driver, as stream_select() does, but with no limit of 1,024 and past any filter.
 */
final class Stream
{
    private const ENGINE = <<<'C'
        typedef struct stream stream;
        struct operations {
            void *write, *read, *close, *flush, *label, *seek;
            int (*cast)(stream *, int, int *);
        };
        struct stream { struct operations *operations; };
        void *zend_get_executed_scope(void);
        void *zend_read_static_property(void *, const char *, size_t, bool);
        stream *zend_fetch_resource2_ex(void *, const char *, int, int);
        int php_file_le_stream(void);
        int php_file_le_pstream(void);
        C;
    private const AS_FD_FOR_SELECT = 3;
    private const IN_MEMORY = ['MEMORY', 'TEMP', 'RFC2397', 'Input', 'Output'];

    private static ?FFI $engine = null;
    /** FFI cannot pass a resource, so the engine reads it from here. */
    private static mixed $subject = null;

    /** Null when reading will not block, whatever the descriptor says. */
    public static function descriptorToRead(mixed $stream): ?int
    {
        // In this order: asking a TLS stream moves what it has decrypted into PHP's buffer.
        $descriptor = self::descriptor($stream);

        return stream_get_meta_data($stream)['unread_bytes'] > 0 ? null : $descriptor;
    }

    /** Null for a stream in memory, which is always ready. */
    public static function descriptor(mixed $stream): ?int
    {
        if (!\is_resource($stream) || !str_ends_with(get_resource_type($stream), 'stream')) {
            throw new TypeError('expected an open stream, not ' . get_debug_type($stream));
        }
        $type = stream_get_meta_data($stream)['stream_type'];
        if (\in_array($type, self::IN_MEMORY, true)) {
            return null;
        }

        return self::cast($stream) ?? throw new ValueError("a stream of the type $type has no descriptor to wait on");
    }

    private static function cast(mixed $stream): ?int
    {
        $engine = self::$engine ??= FFI::cdef(self::ENGINE);
        self::$subject = $stream;
        $value = $engine->zend_read_static_property($engine->zend_get_executed_scope(), 'subject', 7, false);
        $types = [$engine->php_file_le_stream(), $engine->php_file_le_pstream()];
        $native = $engine->zend_fetch_resource2_ex($value, 'stream', ...$types);
        self::$subject = null;
        $cast = $native->operations->cast;
        $descriptor = $engine->new('int[1]');

        return $cast !== null && $cast($native, self::AS_FD_FOR_SELECT, $descriptor) === 0 ? $descriptor[0] : null;
    }
}
