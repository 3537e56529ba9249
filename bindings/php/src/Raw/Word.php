<?php

// Generated from actium.h by abi/generate/php. Do not edit.

declare(strict_types=1);

namespace Actium\Raw;

/** @internal Where each field of the port is, in 64-bit words. */
final class Word
{
    public const TYPE = 0;
    public const CONTEXT = 1;
    public const SELF = 2;
    public const DETAIL = 3;
    public const TAG = 4;
    public const VALUE = 5;
    public const DATA = 6;
    public const SIZE = 7;
    public const SUBJECT = 8;
    public const ERROR = 9;
    public const TEXT = 10;
    public const PATH = 11;
    public const SENDER = 12;
    public const TIME = 13;
    public const OUTCOME = 16;
    public const CREDIT = 17;
    public const SERIAL = 18;
    public const BATCH_SIZE = 19;
    public const BATCH_AT = 20;
    public const SPAWNED = 21;
    public const BATCH = 32;
    public const POSTS = 288;
}
