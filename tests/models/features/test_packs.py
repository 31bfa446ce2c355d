import shutil

import pytest

from streamer_models.errors import ModelError
from streamer_models.features import Tagger
from streamer_models.features.fit import fit_features
from streamer_models.features.pack import BUNDLED, read_pack
from streamer_models.features.tagger import PackTagger
from streamer_models.features.terms import Terms
from streamer_models.sentiment.model import bundled_sentiment

BIKES = """
version = 1
name = "Bike"
[features.brakes]
keywords = ["brake"]
hints = "stopping distance"
[features.saddle]
keywords = "saddle, seat post"
[alerts.crash]
reports = ["frame|fork * snapped"]
denials = ["sturdy"]
"""


def write(folder, text, name="pack.toml"):
    (folder / name).write_text(text)
    return folder / name


def test_an_own_pack_serves_its_domain_without_fitting(tmp_path):
    tagger = Tagger([write(tmp_path, BIKES)])
    (tags,) = tagger.tag(["The stopping distance is short. Nice seatpost. The fork just snapped."], ["bike"])
    assert [(m.feature, m.implicit) for m in tags.mentions] == [("brakes", True), ("saddle", False)]
    assert tags.alerts == ("crash",)
    assert tagger.veto(["crash"])("It is sturdy.")


def test_an_own_pack_replaces_a_bundled_one_of_its_name(tmp_path):
    tagger = Tagger([write(tmp_path, BIKES.replace("Bike", "hotel"))])
    assert [m.feature for m in tagger.tag(["A soft bed. Good brakes."], ["hotel"])[0].mentions] == ["brakes"]


def test_the_fingerprint_follows_a_packs_content_and_not_its_place(tmp_path):
    for path in BUNDLED["hotel"].parent.glob("hotel.*"):
        shutil.copy(path, tmp_path)
    copy = tmp_path / "hotel.toml"
    assert Tagger([copy]).fingerprint == Tagger().fingerprint
    copy.write_text(copy.read_text() + '\n[features.pets]\nkeywords = "pet"\nhints = "dog"\n')
    edited = Tagger([copy])
    assert edited.fingerprint != Tagger().fingerprint
    assert "pets" in [mention.feature for mention in edited.tag(["They welcomed our dog."], ["hotel"])[0].mentions]


def test_fitting_learns_words_that_no_bundled_data_knows():
    pack = read_pack('{"brakes": ["brake"], "saddle": ["saddle"]}')
    texts = ["The brakes zorble.", "The saddle is plimpy.", *["It came on Monday."] * 8] * 10
    fit = fit_features(Terms(pack), texts)

    def implied(fit):
        tags = PackTagger(pack, bundled_sentiment(), fit).tag(["They zorble.", "So plimpy!"])
        return [[mention.feature for mention in each.mentions] for each in tags]

    assert implied(None) == [[], []]
    assert implied(fit) == [["brakes"], ["saddle"]]
    assert (fit_features(Terms(pack), reversed(texts)).levels == fit.levels).all()


def test_a_pack_of_one_feature_does_not_tag_everything():
    pack = read_pack('{"price": ["price"]}')
    texts = ["The price is a bargain for this.", "It came on Monday.", "This is for my sister.", "A bargain."] * 5
    tags = PackTagger(pack, bundled_sentiment(), fit_features(Terms(pack), texts)).tag(texts[:4])
    assert [bool(each.mentions) for each in tags] == [True, False, False, True]


def test_bare_keywords_borrow_a_bundled_features_hints():
    (tags,) = PackTagger(read_pack('{"bulk": ["size"], "cost": ["price"]}'), bundled_sentiment()).tag(["Pocketable."])
    assert [(mention.feature, mention.implicit) for mention in tags.mentions] == [("bulk", True)]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("version = 1", "version = 2", "its version is 2, and this release reads 1"),
        ("hints =", "hint =", "unknown field `hint`"),
        ('["brake"]', '["!"]', "'brakes' has no keyword"),
        ('["brake"]', "[brake", "line 5"),
        ("hints =", "part_of =", "part_of in feature 'brakes'"),
        ("frame|fork * snapped", "* snapped", "must start and end with a word"),
        ("frame|fork", "frame|", "a choice without a word"),
        ('name = "Bike"', 'name = "Bike"\ngeneral_alerts = ["ghosts"]', "'ghosts' is not among the general alerts"),
        ('name = "Bike"', 'name = "Bike"\nfit = "lost.fit"', "Cannot read .*lost.fit"),
        ('name = "Bike"', 'name = "Bike"\nfit = "pack.toml"', "not in the format 'feature fit 1'"),
    ],
)
def test_a_faulty_pack_is_refused_at_the_start_with_its_fault(tmp_path, old, new, complaint):
    with pytest.raises(ModelError, match=complaint):
        Tagger([write(tmp_path, BIKES.replace(old, new))])


@pytest.mark.parametrize("source", ["restaurnt", "{", "{}", '{"a": 1}', '{"a": []}'])
def test_what_is_no_pack_is_refused(source):
    with pytest.raises(ModelError, match="feature pack"):
        read_pack(source)
