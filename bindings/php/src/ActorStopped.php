<?php

declare(strict_types=1);

namespace Actium;

/** The receiver of an ask or a send stopped first. */
final class ActorStopped extends ActiumError
{
}
