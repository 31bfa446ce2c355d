"""TLS and SASL, from settings to the options that kafka-python and aiokafka share."""

import ssl
from typing import Any

from streamer.settings import SecuritySettings, SettingsError


def security_options(settings: SecuritySettings) -> dict[str, Any]:
    """A login turns TLS on. Only an explicit --no-tls lets a password travel in the clear."""
    certificates = settings.tls_ca or settings.tls_cert or settings.tls_key
    username, password = settings.sasl_username, settings.secret("sasl_password")
    if username and not password:
        raise SettingsError("--sasl-username needs a password: set STREAMER_SASL_PASSWORD or --sasl-password-file")
    if not username and (password or "sasl_mechanism" in settings.model_fields_set):
        raise SettingsError("SASL needs a user: set --sasl-username")
    if certificates and settings.tls is False:
        raise SettingsError("--no-tls contradicts --tls-ca, --tls-cert and --tls-key: drop one or the others")
    encrypted = bool(certificates or username) if settings.tls is None else settings.tls
    options: dict[str, Any] = {"security_protocol": "SASL_" * bool(username) + ("SSL" if encrypted else "PLAINTEXT")}
    if encrypted:
        options["ssl_context"] = _context(settings)
    if username:
        options["sasl_mechanism"] = settings.sasl_mechanism
        options |= {"sasl_plain_username": username, "sasl_plain_password": password}
    return options


def _context(settings: SecuritySettings) -> ssl.SSLContext:
    """Verifies the broker's certificate and its name. There is no setting that turns this off."""
    try:
        context = ssl.create_default_context(cafile=settings.tls_ca)
    except ssl.SSLError:
        raise SettingsError(f"setting tls_ca: {settings.tls_ca} is not a PEM certificate: convert it to PEM") from None
    if settings.tls_key and not settings.tls_cert:
        raise SettingsError("--tls-key needs its certificate: set --tls-cert")
    if settings.tls_cert:
        try:
            # With no password at all, OpenSSL would ask for one on the terminal.
            context.load_cert_chain(settings.tls_cert, settings.tls_key, settings.secret("tls_key_password") or "")
        except ssl.SSLError:
            raise SettingsError(
                f"cannot load {settings.tls_cert} with its key: both must be PEM and belong together (--tls-cert, "
                "--tls-key), and an encrypted key needs STREAMER_TLS_KEY_PASSWORD"
            ) from None
    return context
