"""Why a broker that listens will not have us. kafka-python reports every such failure as a timeout.

Only what a broker has actually answered counts as a finding: one that is starting or stopping must be waited for.
"""

import asyncio
import logging
import ssl
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from aiokafka import errors
from aiokafka.conn import create_conn
from aiokafka.protocol.admin import SaslHandShakeRequest

from streamer.kafka.security import security_options
from streamer.settings import KafkaSettings

_TIMEOUT_MS = 3000
_FAILURES = (OSError, errors.KafkaError)

logging.getLogger("aiokafka").addHandler(logging.NullHandler())  # or a probe's failure would reach the terminal


def refusal(settings: KafkaSettings) -> str | None:
    """The cause and its remedy, or None if no broker answers."""
    with ThreadPoolExecutor(1) as thread:  # the caller's thread may be running a loop
        return thread.submit(asyncio.run, _first_refusal(settings)).result()


async def _first_refusal(settings: KafkaSettings) -> str | None:
    found = await asyncio.gather(*(_refusal(settings, address) for address in settings.broker.split(",")))
    return next(filter(None, found), None)


async def _mechanisms(address: str, context: ssl.SSLContext | None) -> list[str]:
    """Connects without a login, and asks which logins the listener wants."""
    connection = await _connect(
        address, {"security_protocol": "SSL" if context else "PLAINTEXT", "ssl_context": context}
    )
    try:
        return list((await connection.send(SaslHandShakeRequest(""))).enabled_mechanisms)
    finally:
        connection.close()


async def _connect(address: str, options: dict[str, Any]) -> Any:
    host, _, port = address.rpartition(":")
    return await create_conn(host.strip("[]"), int(port), request_timeout_ms=_TIMEOUT_MS, **options)


async def _refusal(settings: KafkaSettings, address: str) -> str | None:
    options, kafka = security_options(settings), f"Kafka at {address}"
    try:
        offered = await _mechanisms(address, options.get("ssl_context"))
    except ssl.SSLCertVerificationError as error:
        remedy = (
            "use the name on it in --broker" if "mismatch" in error.verify_message else "set --tls-ca to its issuer's"
        )
        return f"the certificate of {kafka} is not trusted ({error.verify_message.rstrip('.')}): {remedy}"
    except _FAILURES as error:
        return await _transport_refusal(address, options.get("ssl_context"), error)
    if not settings.sasl_username:
        return f"{kafka} needs a login: set --sasl-username and STREAMER_SASL_PASSWORD" if offered else None
    if settings.sasl_mechanism not in offered:
        remedy = f"set --sasl-mechanism to {' or '.join(offered)}" if offered else "drop --sasl-username"
        return f"{kafka} takes no {settings.sasl_mechanism} login: {remedy}"
    try:
        (await _connect(address, options)).close()
    except errors.SaslAuthenticationFailed:
        return (
            f"{kafka} refused the password of {settings.sasl_username} ({settings.sasl_mechanism}): "
            "check --sasl-username, and STREAMER_SASL_PASSWORD or --sasl-password-file"
        )
    except _FAILURES:
        pass
    return None


async def _transport_refusal(address: str, context: ssl.SSLContext | None, error: BaseException) -> str | None:
    """Tries the other transport. No secret is sent either way."""
    if _wants_certificate(error):
        return f"Kafka at {address} wants a client certificate that it trusts: set --tls-cert and --tls-key"
    try:
        await _mechanisms(address, None if context else ssl.create_default_context())
    except ssl.SSLCertVerificationError:
        pass
    except _FAILURES as other:
        if not _wants_certificate(other):
            return None
    if context:
        return f"Kafka at {address} does not use TLS: name its TLS port in --broker, or go unencrypted with --no-tls"
    return f"Kafka at {address} uses TLS: set --tls, and --tls-ca if a private authority signed its certificate"


def _wants_certificate(error: BaseException | None) -> bool:
    """Under TLS 1.3 the broker's alert comes after the handshake, as the cause of a failed request."""
    while error and not isinstance(error, ssl.SSLError):
        error = error.__cause__ or error.__context__
    return any(
        alert in str(error)
        for alert in ("CERTIFICATE_REQUIRED", "BAD_CERTIFICATE", "CERTIFICATE_UNKNOWN", "UNKNOWN_CA")
    )
