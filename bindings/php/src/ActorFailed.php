<?php

declare(strict_types=1);

namespace Actium;

/** The handler of an ask failed. getPrevious() is what it threw. */
final class ActorFailed extends ActiumError
{
}
