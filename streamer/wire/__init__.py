"""Events as Kafka keys and values: JSON, Debezium's changes, and Avro and JSON Schema in Confluent's framing."""

from streamer.wire.inputs import decoder, encode_input
from streamer.wire.registry import RegistryError
from streamer.wire.summaries import summary_decoder, summary_encoder, update_of

__all__ = ["RegistryError", "decoder", "encode_input", "summary_decoder", "summary_encoder", "update_of"]
