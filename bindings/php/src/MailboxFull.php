<?php

declare(strict_types=1);

namespace Actium;

/** A tell or an ask found no room, or an ask was dropped by a full mailbox. */
final class MailboxFull extends ActiumError
{
}
