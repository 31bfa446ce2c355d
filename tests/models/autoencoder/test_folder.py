import json
import os

import huggingface_hub
import pytest
import torch

from streamer_models.autoencoder.folder import Model, load_model, save_model
from streamer_models.autoencoder.network import Network
from streamer_models.composer import Composer
from streamer_models.errors import ModelError

THEIRS = {
    "embedding.weight": "embed.weight",
    "token_bias": "output_layer.1.bias",
    **{f"to_posterior.{part}": f"proj_z.{part}" for part in ("weight", "bias")},
    **{f"to_state.{part}": f"proj_dec.0.{part}" for part in ("weight", "bias")},
    **{f"to_embedding.{part}": f"output_layer.0.{part}" for part in ("weight", "bias")},
}
for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh"):
    THEIRS[f"read_forward.{part}_l0"] = f"encoder.{part}_l0"
    THEIRS[f"read_backward.{part}_l0"] = f"encoder.{part}_l0_reverse"
    THEIRS[f"writer.{part}_l0"] = f"decoder.{part}"


@pytest.fixture(scope="module")
def model():
    return load_model()


@pytest.fixture
def published(model, tmp_path):
    """The bundled weights in the layout of megagonlabs/bimeanvae-yelp."""
    ours = model.network.state_dict()
    theirs = {new: ours[old] for old, new in THEIRS.items()} | {"output_layer.1.weight": ours["embedding.weight"]}
    torch.save(theirs, tmp_path / "pytorch_model.bin")
    (tmp_path / "spm.model").write_bytes(model.tokenizer.model)
    (tmp_path / "config.json").write_text(json.dumps({"model": {"type": "bimeanvae", "embedding_dim": 256}}))
    return tmp_path


def test_a_published_checkpoint_loads_as_the_same_model(model, published):
    assert load_model(str(published)).digest() == model.digest()


def test_a_model_with_the_papers_wider_encoder_opens_whole(model, tmp_path):
    """The published checkpoints have one, and so do models from releases before 0.3.0."""
    wide = Network(len(model.tokenizer.pieces), embedding=32, reader=32, hidden=64, latent=64).half().float()
    save_model(Model(wide, model.tokenizer), tmp_path)
    assert load_model(str(tmp_path)).digest() == Model(wide, model.tokenizer).digest()
    assert len(Composer(str(tmp_path)).encode(["The soup is hot."])[0]) == 64


def test_a_hub_id_is_fetched_and_loaded(model, published, monkeypatch):
    asked = []
    monkeypatch.setattr(huggingface_hub, "snapshot_download", lambda name, **_: asked.append(name) or published)
    assert load_model("megagonlabs/bimeanvae-yelp").digest() == model.digest()
    assert asked == ["megagonlabs/bimeanvae-yelp"]


def test_a_checkpoint_cannot_run_code(published):
    class MakesAFolder:
        def __reduce__(self):
            return os.mkdir, (str(published / "ran"),)

    torch.save({"embed.weight": MakesAFolder()}, published / "pytorch_model.bin")
    with pytest.raises(ModelError, match="not a plain set of weights"):
        load_model(str(published))
    assert not (published / "ran").exists()


def test_the_fingerprint_follows_the_weights(tmp_path):
    model = load_model()
    save_model(model, tmp_path)
    bundled = Composer().fingerprint
    assert Composer(str(tmp_path)).fingerprint == bundled
    model.network.token_bias.data[7] += 1
    save_model(model, tmp_path)
    assert Composer(str(tmp_path)).fingerprint != bundled


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("config.json", '{"format": 2}', "format 2"),
        ("config.json", "[", "not a usable model"),
        ("weights.safetensors", "junk", "not a usable model"),
        ("tokenizer.model", "junk", "not a usable model"),
    ],
)
def test_a_damaged_or_newer_folder_is_refused(model, tmp_path, file, content, message):
    save_model(model, tmp_path)
    (tmp_path / file).write_text(content)
    with pytest.raises(ModelError, match=message):
        load_model(str(tmp_path))


def test_a_missing_folder_is_not_taken_for_a_hub_id(tmp_path):
    with pytest.raises(ModelError, match="no model folder"):
        load_model(str(tmp_path / "absent"))
