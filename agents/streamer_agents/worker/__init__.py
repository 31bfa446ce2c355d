"""The three steps as Faust agents on Kafka. `app` shows the whole flow."""
