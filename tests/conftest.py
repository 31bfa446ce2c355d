import os

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
for variable in [name for name in os.environ if name.startswith("STREAMER_")]:
    del os.environ[variable]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="five full fault seeds, all guard removals, three brokers")


def pytest_ignore_collect(collection_path, config):
    return (collection_path.name == "test_cluster.py" and not config.getoption("long")) or None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI a skip is a failure. {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def models():
    from streamer.loading import load_models
    from streamer.settings import Settings

    return load_models(Settings())


@pytest.fixture(scope="session")
def java():
    from streamer.kafka.broker import LocalBrokerError, find_jars, find_java

    try:
        find_java()
        find_jars()
    except LocalBrokerError as error:
        pytest.skip(f"APACHE KAFKA WAS NOT TESTED: {error}")


@pytest.fixture(scope="session")
def broker(java, tmp_path_factory):
    """Real Apache Kafka. It checks for expired and compactable segments often, for the erasure tests."""
    from streamer.kafka.broker import LocalBroker, free_port

    eager = {"log.retention.check.interval.ms": 1000, "log.cleaner.backoff.ms": 500, "log.segment.delete.delay.ms": 100}
    eager["log.initial.task.delay.ms"] = 1000
    with LocalBroker(tmp_path_factory.mktemp("kafka"), free_port(), eager) as local:
        yield local


@pytest.fixture
def deployment(broker, tmp_path):
    from tests.kafka.deployment import Deployment

    with Deployment(broker, tmp_path) as made:
        yield made
