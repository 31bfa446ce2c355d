# STREAMER_HTTP_TOKEN=SECRET docker compose up --build --scale worker=2
name: streamer

services:
  kafka:
    image: apache/kafka:4.1.2
    restart: unless-stopped
    ports:
      - 127.0.0.1:9092:9092
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: HOST://:9092,WORKERS://:19092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,WORKERS://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,WORKERS:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: WORKERS
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
    volumes:
      - kafka:/var/lib/kafka/data
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, "kafka:19092"]
      interval: 15s
      timeout: 15s
      start_period: 60s

  worker:
    build:
      context: .
      dockerfile: infra/Dockerfile
    restart: unless-stopped
    stop_grace_period: 30s
    depends_on:
      kafka:
        condition: service_healthy
    ports:
      - 127.0.0.1:6066-6073:6066
    environment:
      STREAMER_BROKER: kafka:19092
      # The published port reaches the page and the API only once there is a token.
      STREAMER_HTTP_HOST: ${STREAMER_HTTP_TOKEN:+0.0.0.0}
      STREAMER_HTTP_TOKEN: ${STREAMER_HTTP_TOKEN:-}
    volumes:
      # Anonymous, so that each replica has its own. The changelog rebuilds it.
      - /var/lib/streamer
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:6066/healthz')"]
      interval: 10s
      start_period: 60s

volumes:
  kafka:
