"""Connections to the broker. Every client, the worker's too, takes its security from here."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any

from kafka import KafkaAdminClient, KafkaConsumer, KafkaProducer
from kafka.errors import KafkaError

from streamer.kafka.security import security_options
from streamer.settings import Settings
from streamer_models.errors import StreamerError

if TYPE_CHECKING:
    from faust.types.auth import CredentialsT


class BrokerError(StreamerError):
    """The broker refused a request."""


class UnreachableError(BrokerError):
    """No broker answers."""


def faust_credentials(settings: Settings) -> "CredentialsT | None":
    from faust.auth import SASLCredentials, SSLCredentials

    options = security_options(settings)
    context = options.get("ssl_context")
    if "sasl_mechanism" not in options:
        return SSLCredentials(context) if context else None
    # Faust ignores the app's own ssl_context once there is a login, and would send the password in the clear.
    return SASLCredentials(
        username=options["sasl_plain_username"],
        password=options["sasl_plain_password"],
        mechanism=options["sasl_mechanism"],
        ssl_context=context,
    )


def _options(settings: Settings) -> dict[str, Any]:
    return {
        "bootstrap_servers": settings.broker.split(","),
        "bootstrap_timeout_ms": 5000,
        "reconnect_backoff_max_ms": 1000,
        "client_id": "streamer",
        **security_options(settings),
    }


@contextmanager
def _connected(kind: type, settings: Settings, **options: Any) -> Iterator[Any]:
    try:
        client = kind(**_options(settings) | options)
    except KafkaError:
        from streamer.kafka.diagnosis import refusal

        if cause := refusal(settings):
            raise BrokerError(cause) from None
        raise UnreachableError(
            f"no Kafka broker answers at {settings.broker}: start one with `streamer broker`, or set --broker"
        ) from None
    try:
        with closing(client):
            yield client
    except KafkaError as error:
        failure = UnreachableError if error.retriable else BrokerError
        raise failure(f"Kafka at {settings.broker} failed a request: {error}") from None


@contextmanager
def admin(settings: Settings) -> Iterator[KafkaAdminClient]:
    with _connected(KafkaAdminClient, settings) as client:
        yield client


@contextmanager
def producer(settings: Settings, **options: Any) -> Iterator[KafkaProducer]:
    defaults = {"compression_type": "lz4", "linger_ms": 5, "batch_size": 2**18, "allow_auto_create_topics": False}
    with _connected(KafkaProducer, settings, **defaults | options) as client:
        yield client


@contextmanager
def consumer(settings: Settings) -> Iterator[KafkaConsumer]:
    options = {"isolation_level": "read_committed", "auto_offset_reset": "earliest", "allow_auto_create_topics": False}
    with _connected(KafkaConsumer, settings, enable_auto_commit=False, fetch_max_wait_ms=100, **options) as client:
        yield client
