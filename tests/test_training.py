"""The parts of training that need no PyTorch."""

from collections import Counter
from itertools import islice

import numpy as np
import polars as pl
import pytest
import toy

import wordkind
from training import variants
from training.examples import draw_examples
from training.treebanks import CREDITS, read_treebanks

HELD_OUT = """Czech English Basque Finnish Hebrew Hindi Hungarian Latin Naija French Italian
Portuguese Abkhaz Bambara Chukchi Erzya Greek Javanese Kiche Latvian Nahuatl Nheengatu Norwegian
Polish Tamil Urdu Uyghur Xibe Zaar"""


def sentence(text):
    return [tuple(token.split("/")) for token in text.split()]


def test_no_treebank_is_held_out_or_non_commercial():
    credits = pl.read_csv(CREDITS, separator="\t", infer_schema=False)
    languages = {name.removeprefix("UD_").partition("-")[0] for name in credits["treebank"]}
    assert {of for of in languages for held in HELD_OUT.split() if held in of} == {"Ancient_Greek"}
    assert not credits["licence"].str.contains("NC|ND").any()


def test_adpositions_turn_round_their_phrases():
    text = [sentence("sit/VERB on/ADP the/DET mat/NOUN now/ADV")]
    assert variants.with_adpositions_turned(text, np.random.default_rng(0)) == [
        sentence("sit/VERB the/DET mat/NOUN on/ADP now/ADV")
    ]


def test_a_joined_clitic_takes_its_hosts_tag(monkeypatch):
    monkeypatch.setattr(variants, "CLITICS", ("DET",) * 5)
    text = [sentence("the/DET dog/NOUN runs/VERB")]
    assert variants.with_clitics_joined(text, np.random.default_rng(0)) == [
        sentence("thedog/NOUN runs/VERB")
    ]


@pytest.mark.parametrize("change", variants.CHANGES, ids=lambda change: change.__name__)
def test_a_change_keeps_the_content_words_tags(change):
    def content(text):
        return Counter(tag for line in text for _, tag in line if tag in variants.CONTENT)

    text = toy.tagged(50)
    assert content(change(text, np.random.default_rng(1))) == content(text)


def test_examples_are_seeded_and_leave_families_out(write):
    text = wordkind.export(toy.tagged(100), format="conllu")
    write("Wolof-WTB.conllu", text)
    folder = write("Toy-A.conllu", text).parent
    treebanks = read_treebanks(folder, ["Niger-Congo"])
    assert [treebank.name for treebank in treebanks] == ["Toy-A"]
    first, second = (
        list(islice(draw_examples(treebanks, np.random.default_rng(0)), 3)) for _ in range(2)
    )
    for one, other in zip(first, second, strict=True):
        assert np.array_equal(one.graph.traits, other.graph.traits)
        assert np.array_equal(one.tags.sum(axis=1), one.graph.counts)
