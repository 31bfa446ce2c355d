"""Every setting, once. Each is a flag, a `STREAMER_*` variable and a TOML key, in that order of precedence."""

import os
import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, FilePath, SecretStr, ValidationError

from streamer.setting_types import DateOrder, Encoding, Listed, Scale, Sources, scale_ends
from streamer_models.contract import Method
from streamer_models.errors import StreamerError

PREFIX = "STREAMER_"
_TOPIC = r"^[A-Za-z0-9._-]{1,200}$"
_URL = r"^https?://[^\s@?#]+$"
_ADDRESSES = r"^([\w.-]+|\[[0-9a-fA-F:]+\]):\d{1,5}(,([\w.-]+|\[[0-9a-fA-F:]+\]):\d{1,5})*$"

Paths = Annotated[tuple[FilePath, ...], BeforeValidator(lambda v: v.split(os.pathsep) if isinstance(v, str) else v)]


class SettingsError(StreamerError):
    """A setting is unknown or has a value that cannot be used."""


class Group(BaseModel):
    """A command takes the flags of the groups that it uses."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, hide_input_in_errors=True)

    def secret(self, name: str) -> str | None:
        """A secret has no flag, since other users can read a command line. NAME_file names a file that holds it."""
        if path := getattr(self, f"{name}_file"):
            try:
                return str(path.read_text("utf-8-sig")).rstrip("\r\n")
            except UnicodeError:
                raise SettingsError(f"setting {name}_file: {path} is not UTF-8 text") from None
        value: SecretStr | None = getattr(self, name)
        return value.get_secret_value() if value else None


class SummarySettings(Group):
    method: Method = Field("coop", description="How the text is made")
    model: str | None = Field(None, description="An autoencoder's folder or Hugging Face id [default: bundled]")
    words: int | None = Field(None, ge=10, le=300, description="Length of the text [default: 60 to 75]")
    min_reviews: int = Field(3, ge=1, description="An entity with fewer reviews gets no text")
    pack: Paths = Field((), description="A feature pack file of your own; may be repeated")
    sentiment: FilePath | None = Field(None, description="A sentiment model from `streamer train sentiment`")
    vectors: FilePath | None = Field(None, description="Word vectors in GloVe's text format, for kmeans")
    refresh_weights: FilePath | None = Field(None, description="Weights from `streamer train refresh`")
    device: str = Field("cpu", pattern=r"^(cpu|cuda(:\d+)?)$", description="cpu, cuda or cuda:N")
    threads: int = Field(1, ge=1, description="Threads for inference")


class RegistrySettings(Group):
    registry: str | None = Field(None, pattern=_URL, description="A schema registry's http(s) URL, with no login in it")
    registry_ca: FilePath | None = Field(None, description="The PEM certificate that signed the registry's")
    registry_username: str | None = Field(None, description="The registry's user or API key")
    registry_password: SecretStr | None = None
    registry_password_file: FilePath | None = Field(None, description="Holds that user's password or secret")
    avro_schema: FilePath | None = Field(None, description="The input's Avro schema, where there is no registry")


class InputSettings(RegistrySettings):
    map: Sources = Field({}, description="FIELD=COLUMN, such as text=pros+cons or entity_id=shop.id; may be repeated")
    entity: str | None = Field(None, min_length=1, description="The entity of reviews that name none")
    domain: str | None = Field(None, max_length=64, description="The domain of reviews that name none")
    scale: Scale = Field("1-5", description="The lowest and highest rating, as LOW-HIGH")
    visible: Listed = Field("approved,published", description="With --map status=COLUMN, the values that show a review")
    date_order: DateOrder | None = Field(None, description="How to read 01/02/2024 where no other date shows it")
    rows: str | None = Field(None, description="The path to the reviews in a JSON document, or a workbook's sheet")
    encoding: Encoding = Field("utf-8", description="Of CSV and TSV files")

    @property
    def scale_ends(self) -> tuple[float, float]:
        return scale_ends(self.scale)


class SecuritySettings(Group):
    tls: bool | None = Field(None, description="Encrypt Kafka connections [default: on with any --tls-* or SASL]")
    tls_ca: FilePath | None = Field(None, description="The PEM certificate that signed the brokers'")
    tls_cert: FilePath | None = Field(None, description="Our PEM certificate, for mutual TLS")
    tls_key: FilePath | None = Field(None, description="Its private key, if that is in a file of its own")
    tls_key_password: SecretStr | None = None
    tls_key_password_file: FilePath | None = Field(None, description="Holds the key's password")
    sasl_mechanism: Literal["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"] = Field("PLAIN", description="How to log in")
    sasl_username: str | None = Field(None, description="Log in to Kafka as this user")
    sasl_password: SecretStr | None = None
    sasl_password_file: FilePath | None = Field(None, description="Holds that user's password")


class StateSettings(Group):
    state: Path | None = Field(None, description="The directory for RocksDB state")
    debounce: float = Field(1.0, ge=0, description="Seconds that an entity must be quiet before its refresh")
    max_wait: float = Field(10.0, ge=0, description="Seconds after which a busy entity is refreshed all the same")


class RetentionSettings(Group):
    erasure_days: float = Field(30.0, gt=0, description="Days within which a deleted review leaves every copy")


class KafkaSettings(SecuritySettings, RegistrySettings):
    broker: str = Field("127.0.0.1:9092", pattern=_ADDRESSES, description="HOST:PORT, or several with commas")
    app: str = Field("streamer", pattern=_TOPIC, description="Names the consumer group and the internal topics")
    reviews_topic: str = Field("reviews", pattern=_TOPIC, description="The input topic")
    summaries_topic: str = Field("summaries", pattern=_TOPIC, description="The output topic")
    summary_format: Literal["json", "avro", "json-schema"] = Field("json", description="The last two need --registry")
    dead_letters_topic: str = Field("dead-letters", pattern=_TOPIC, description="The topic for refused events")
    partitions: int = Field(8, ge=1, description="Partitions of the topics that Streamer creates")
    replicas: int | None = Field(None, ge=1, description="Replication factor [default: 3, or all brokers if fewer]")


class WorkerSettings(Group):
    standbys: int = Field(1, ge=0, description="Other workers that keep a warm copy of each partition")
    session_timeout: float = Field(10.0, ge=1, le=60, description="Seconds until a silent worker loses its partitions")
    stall_timeout: float = Field(120.0, gt=0, description="Seconds without progress until liveness fails")
    generation: int | None = Field(None, ge=0, description="Serve this replay generation only")
    http_host: str = Field("127.0.0.1", description="The address of the HTTP server")
    http_port: int | None = Field(None, ge=0, le=65535, description="Its port [default: the first free one from 6066]")
    http_token: SecretStr | None = None
    http_token_file: FilePath | None = Field(None, description="Holds the token that readers need beyond loopback")


class Settings(SummarySettings, InputSettings, StateSettings, RetentionSettings, KafkaSettings, WorkerSettings):
    @classmethod
    def of(cls, **values: Any) -> Self:
        """From these values alone."""
        for name in values.keys() - cls.model_fields.keys():
            raise SettingsError(f"unknown setting {name}{_suggestion(name, cls.model_fields) or ': see --help'}")
        try:
            return cls(**values)
        except ValidationError as error:
            problem = error.errors()[0]
            name = str(problem["loc"][0]) if problem["loc"] else ""
            reason = problem["msg"].removeprefix("Value error, ")
            if problem["type"] == "string_pattern_mismatch":
                reason = f"not a valid value ({cls.model_fields[name].description})"
            raise SettingsError(f"setting {name}: {reason}" if name else reason) from None

    @classmethod
    def load(cls, config: Path | None = None, **flags: Any) -> Self:
        """From a TOML file, then the environment, then flags."""
        layers: list[dict[str, Any]] = [_from_file(config) if config else {}, _from_environment(), flags]
        # A flag that maps one field leaves the file's other fields as they are.
        sources = {field: source for layer in layers for field, source in cls.of(map=layer.get("map", {})).map.items()}
        return cls.of(**layers[0] | layers[1] | flags | {"map": sources})


def _suggestion(name: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    return "".join(f": did you mean {match}?" for match in get_close_matches(name, list(known), 1, cutoff))


def _from_file(path: Path) -> dict[str, Any]:
    try:
        return {key.replace("-", "_"): value for key, value in tomllib.loads(path.read_text("utf-8-sig")).items()}
    except (OSError, ValueError) as error:
        raise SettingsError(f"cannot read the settings in {path}: {error}") from None


def _from_environment() -> dict[str, str]:
    found = {}
    for variable, value in os.environ.items():
        name = variable.removeprefix(PREFIX).lower()
        if not variable.startswith(PREFIX) or not value:
            continue
        if name in Settings.model_fields:
            found[name] = value
        # Only a near miss is refused: Kubernetes sets STREAMER_PORT and the like for a service of that name.
        elif hint := _suggestion(name.upper(), map(str.upper, Settings.model_fields), cutoff=0.8):
            raise SettingsError(f"unknown variable {variable}{hint.replace('mean ', f'mean {PREFIX}')}")
    return found
