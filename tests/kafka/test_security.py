"""TLS, mutual TLS and SASL against a real broker, and kcat as a client that shares no code with ours."""

import json
import shutil
import subprocess
from types import SimpleNamespace

import pytest
import trustme
from cryptography.hazmat.primitives import serialization

from streamer.kafka import clients
from streamer.kafka.broker import LocalBroker, free_port
from streamer.kafka.reading import records
from streamer.kafka.security import security_options
from streamer.settings import Settings, SettingsError
from tests.kafka.deployment import Deployment, eventually

PASSWORD, WRONG = "correct-horse-7", "wrong-horse-8"
LOGIN = {"sasl_username": "ada", "sasl_password": PASSWORD}
LISTENERS = {"SSL": "SSL", "MUTUAL": "SSL", "SASL_SSL": "SASL_SSL", "SASL_PLAINTEXT": "SASL_PLAINTEXT"}


@pytest.fixture(scope="module")
def keys(tmp_path_factory):
    folder, authority = tmp_path_factory.mktemp("keys"), trustme.CA()
    client = authority.issue_cert("ada.example")
    locked = serialization.load_pem_private_key(client.private_key_pem.bytes(), None)
    pem = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    server = authority.issue_cert("127.0.0.1")
    server_key = serialization.load_pem_private_key(server.private_key_pem.bytes(), None)
    contents = {
        "ca": authority.cert_pem.bytes(),
        "server": server_key.private_bytes(*pem, serialization.NoEncryption()) + server.cert_chain_pems[0].bytes(),
        "cert": client.cert_chain_pems[0].bytes(),
        "key": locked.private_bytes(*pem, serialization.BestAvailableEncryption(PASSWORD.encode())),
        "password": PASSWORD.encode() + b"\n",
    }
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    return SimpleNamespace(**{name: folder / name for name in contents})


@pytest.fixture(scope="module")
def secure(java, keys, tmp_path_factory):
    addresses = {name: f"127.0.0.1:{free_port()}" for name in LISTENERS}
    protocols = LISTENERS | {"PLAINTEXT": "PLAINTEXT", "CONTROLLER": "PLAINTEXT"}
    plain = f'org.apache.kafka.common.security.plain.PlainLoginModule required user_ada="{PASSWORD}";'
    scram = "org.apache.kafka.common.security.scram.ScramLoginModule required;"
    properties = {
        "listener.security.protocol.map": ",".join(f"{name}:{protocol}" for name, protocol in protocols.items()),
        "ssl.keystore.type": "PEM",
        "ssl.keystore.location": keys.server,
        "ssl.truststore.type": "PEM",
        "ssl.truststore.location": keys.ca,
        "num.network.threads": 1,
        "listener.name.mutual.ssl.client.auth": "required",
        "listener.name.sasl_ssl.sasl.enabled.mechanisms": "PLAIN,SCRAM-SHA-256,SCRAM-SHA-512",
        "listener.name.sasl_ssl.plain.sasl.jaas.config": plain,
        "listener.name.sasl_ssl.scram-sha-256.sasl.jaas.config": scram,
        "listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config": scram,
        "listener.name.sasl_plaintext.sasl.enabled.mechanisms": "PLAIN",
        "listener.name.sasl_plaintext.plain.sasl.jaas.config": plain,
    }
    users = [f"--add-scram=SCRAM-SHA-{bits}=[name=ada,password={PASSWORD}]" for bits in (256, 512)]
    listeners = [f"{name}://{address}" for name, address in addresses.items()]
    with LocalBroker(tmp_path_factory.mktemp("secure"), free_port(), properties, listeners, users) as broker:
        broker.addresses = addresses | {"PLAINTEXT": broker.address}
        yield broker


def settings_for(secure, keys, listener, values):
    files = {name: getattr(keys, value) for name, value in values.items() if value in vars(keys)}
    return {"broker": secure.addresses[listener], **values, **files}


MUTUAL = {"tls_ca": "ca", "tls_cert": "cert", "tls_key": "key", "tls_key_password": PASSWORD}
SCRAM = {"tls_ca": "ca", "sasl_mechanism": "SCRAM-SHA-512", **LOGIN}


@pytest.mark.parametrize(
    ("listener", "values"),
    [
        ("SSL", {"tls_ca": "ca"}),
        ("MUTUAL", MUTUAL),
        ("SASL_SSL", {"tls_ca": "ca", "sasl_username": "ada", "sasl_password_file": "password"}),
        ("SASL_SSL", SCRAM | {"sasl_mechanism": "SCRAM-SHA-256"}),
        ("SASL_SSL", SCRAM),
        ("SASL_PLAINTEXT", LOGIN | {"tls": False}),
    ],
)
def test_each_kind_of_listener_carries_events_and_faust_gets_the_same_protocol(
    secure, keys, tmp_path, listener, values
):
    deployment = Deployment(secure, tmp_path)
    deployment.values |= settings_for(secure, keys, listener, values)
    deployment.send((b"key", b"value"))
    assert [record.value for record in records(deployment.settings, deployment.values["reviews_topic"])] == [b"value"]
    assert clients.faust_credentials(deployment.settings).protocol.value == LISTENERS[listener]


@pytest.mark.parametrize(
    ("listener", "values", "fix"),
    [
        ("SASL_SSL", SCRAM | {"sasl_password": WRONG}, "refused the password of ada .*STREAMER_SASL_PASSWORD"),
        ("SASL_SSL", {"tls_ca": "ca"}, "needs a login: set --sasl-username"),
        ("SASL_PLAINTEXT", LOGIN, "does not use TLS.*--no-tls"),
        ("SASL_PLAINTEXT", LOGIN | {"tls": False, "sasl_mechanism": "SCRAM-SHA-256"}, "set --sasl-mechanism to PLAIN"),
        ("SSL", {}, "uses TLS: set --tls"),
        ("SSL", {"tls": True}, "not trusted .*--tls-ca"),
        ("SSL", SCRAM, "drop --sasl-username"),
        ("MUTUAL", {"tls_ca": "ca"}, "wants a client certificate.*--tls-cert"),
    ],
)
def test_a_refusal_names_its_fix_and_is_not_taken_for_an_outage(secure, keys, monkeypatch, listener, values, fix):
    options = clients._options
    monkeypatch.setattr(clients, "_options", lambda settings: options(settings) | {"bootstrap_timeout_ms": 300})
    settings = Settings.of(**settings_for(secure, keys, listener, values))
    with pytest.raises(clients.BrokerError, match=fix) as raised, clients.admin(settings):
        pass
    assert not isinstance(raised.value, clients.UnreachableError)


def test_a_wrong_password_is_one_line_that_does_not_hold_it(secure, keys, tmp_path):
    values = settings_for(secure, keys, "SASL_SSL", {"tls_ca": "ca", **LOGIN, "sasl_password": WRONG})
    done = Deployment(secure, tmp_path).run("status", check=False, **values)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, "STREAMER_SASL_PASSWORD" in line, WRONG in line) == (1, True, False)


@pytest.mark.parametrize(
    ("values", "fix"),
    [
        ({"sasl_username": "ada"}, "set STREAMER_SASL_PASSWORD"),
        ({"sasl_password": PASSWORD}, "set --sasl-username"),
        ({"tls": False, "tls_ca": "ca"}, "contradicts"),
        ({"tls_ca": "password"}, "not a PEM certificate"),
        ({"tls_cert": "cert", "tls_key": "key"}, "needs STREAMER_TLS_KEY_PASSWORD"),
    ],
)
def test_security_that_is_half_set_is_refused_before_connecting(keys, values, fix):
    settings = Settings.of(**{name: vars(keys).get(value, value) for name, value in values.items()})
    with pytest.raises(SettingsError, match=fix):
        security_options(settings)
    assert PASSWORD not in f"{settings!r} {settings.model_dump()}"


def test_kcat_publishes_and_subscribes_in_plaintext_and_over_sasl_with_tls(secure, keys, tmp_path):
    if not shutil.which("kcat"):
        pytest.skip("KCAT WAS NOT TESTED: install kcat")
    # The worker logs in by SCRAM. librdkafka before 2.6.1 cannot, with Kafka 4, so kcat uses PLAIN.
    login = f"security.protocol=SASL_SSL sasl.mechanism=PLAIN sasl.username=ada sasl.password={PASSWORD}"
    ways = {"PLAINTEXT": [], "SASL_SSL": [f"-X{each}" for each in [*login.split(), f"ssl.ca.location={keys.ca}"]]}

    def kcat(listener, *arguments, sent=""):
        command = ["kcat", "-b", secure.addresses[listener], *ways[listener], *arguments]
        return subprocess.run(command, input=sent, stdout=subprocess.PIPE, text=True, check=True, timeout=60).stdout

    with Deployment(secure, tmp_path) as deployment:
        deployment.values |= settings_for(secure, keys, "SASL_SSL", SCRAM)
        worker = deployment.worker().ready()
        reviews, summaries = deployment.values["reviews_topic"], deployment.values["summaries_topic"]
        for listener in ways:
            sent = json.dumps({"review_id": listener, "entity_id": "luigis", "text": "The pasta is fresh."})
            kcat(listener, "-P", "-t", reviews, sent=sent)
        assert deployment.settle()["luigis"].review_count == 2
        for listener in ways:
            assert json.loads(kcat(listener, "-C", "-e", "-t", summaries).splitlines()[-1])["review_count"] == 2
        kcat("SASL_SSL", "-P", "-t", reviews, "-Z", "-K:", sent="PLAINTEXT:\n")
        eventually(lambda: '"review_count":1' in worker.get("/v1/summaries/luigis")[1])
        assert (worker.stop(), PASSWORD in worker.log) == (0, False)
