"""Text in, results out. Nothing here knows Kafka, Faust or RocksDB."""
