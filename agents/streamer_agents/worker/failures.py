"""A failure either goes away when the work is redone, or ends the process. Nothing is skipped."""

import logging
import os
from typing import NoReturn

from aiokafka import errors

from streamer_agents.database import StateError
from streamer_models.errors import ModelError, StreamerError

log = logging.getLogger("streamer.worker")

_NEEDS_AN_OPERATOR = (
    ModelError,
    StateError,
    errors.ClusterAuthorizationFailedError,
    errors.GroupAuthorizationFailedError,
    errors.MessageSizeTooLargeError,
    errors.TopicAuthorizationFailedError,
    errors.TransactionalIdAuthorizationFailed,
    errors.UnsupportedCodecError,
)


def is_passing(error: BaseException) -> bool:
    """An outage, a fenced producer, or a schema registry that is down."""
    passing = errors.KafkaError, TimeoutError, StreamerError
    return isinstance(error, passing) and not isinstance(error, _NEEDS_AN_OPERATOR)


def die(error: BaseException) -> NoReturn:
    """At once: a graceful stop can hang during a rebalance, and all that was acknowledged is already durable."""
    explained = isinstance(error, StreamerError | errors.KafkaError)
    cause = error if explained else f"an unexpected {type(error).__name__}"
    log.critical("stopping, with nothing lost: %s", cause, exc_info=None if explained else error)
    logging.shutdown()
    os._exit(1)
