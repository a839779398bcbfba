import csv

import numpy as np
import pytest
import toy
from scipy.stats import chi2_contingency

import wordkind
from wordkind.replications import elman1990, monaghan_cues


@pytest.fixture
def children(write, tmp_path):
    for seed, (name, age) in enumerate([("Ada", "2;00."), ("Ada", "2;09."), ("Ben", "2;01.")]):
        write(f"toy/{name}/{seed}.cha", toy.transcript(350, seed, name=name, age=age))
    return tmp_path / "toy"


@pytest.fixture
def replicate(cli, tmp_path):
    """Run a study, and return the first value and published value of each kind of row."""

    def replicate(*arguments):
        result = cli("replicate", *arguments, "-o", tmp_path / "out")
        assert result.status == 0, result.err
        assert "Methods" in (tmp_path / "out/report.html").read_text()
        assert list((tmp_path / "out").glob("*.pdf"))
        with (tmp_path / "out/results.tsv").open() as file:
            rows = list(csv.reader(file, delimiter="\t"))
        assert rows[0][:6] == ["corpus", "condition", "category", "measure", "value", "published"]
        assert len({tuple(row[:4]) for row in rows}) == len(rows)
        return {tuple(row[:4]): [float(v) if v else None for v in row[4:6]] for row in rows[1:]}

    return replicate


def test_monaghan2004(replicate, children):
    found = replicate("monaghan2004", children)
    assert found["toy", "AxB", "all", "accuracy"] == [1, 0.88]
    assert found["toy", "AxB-c", "all", "correct"][0] > found["toy", "Ax", "all", "correct"][0]
    assert found["toy", "Ax", "noun", "error"][1] == 0.533
    assert any(condition.startswith("AxB, boundaries stop") for _, condition, _, _ in found)


def test_mintz2003_scores_each_child_before_two_and_a_half(replicate, children):
    found = replicate("mintz2003", children)
    assert {key[0] for key in found} == {"Ada", "Ben"}
    early = wordkind.frames(children, child="Ada", younger_than="2;6")
    assert found["Ada", "AxB", "all", "token_coverage"] == [
        pytest.approx(early.coverage["tokens"], abs=1e-6),
        None,
    ]
    assert found["Ben", "AxB merged", "all", "groups"][0] < 45


def test_redington1998(replicate, children):
    found = replicate("redington1998", children)
    assert found["toy", "standard", "all", "informativeness"] == [1, None]
    assert all(published is None for _, published in found.values())


def test_monaghan_cues(replicate, children):
    assert (
        replicate("monaghan-cues", children)["toy", "nouns and verbs", "all", "mean_recall"][0] == 1
    )


def test_the_log_likelihood_ratio_equals_scipy():
    found = monaghan_cues.signed_log_likelihood(
        np.array([[9.0], [1.0]]), np.array([12.0, 40.0]), np.array([20.0]), 100
    )
    for value, sign, table in zip(
        found[:, 0], (1, -1), ([[9, 3], [11, 77]], [[1, 39], [19, 41]]), strict=True
    ):
        assert value == pytest.approx(
            sign * chi2_contingency(table, False, "log-likelihood").statistic
        )


def test_mintz_says_whose_speech_it_analysed_and_how_much(write):
    for at, age in enumerate(["2;00.", "2;03.", "3;00."]):
        path = write(f"Toy/{at}.cha", toy.transcript(300, at, name="Ada", age=age))
    found = wordkind.replicate("mintz2003", path.parent)
    early = wordkind.read(path.parent, younger_than="2;6").tokens
    assert found.findings.exhibits[0].rows == [["Ada", 2, early, early]]
    assert "The speakers' roles were Mother." in found.methods


def test_elman1990(replicate, monkeypatch):
    stream = elman1990.generate(10_000, 0)
    assert (len(set(stream)), len(stream)) == (29, pytest.approx(27_500, rel=0.01))
    monkeypatch.setattr(elman1990, "SENTENCES", 800)
    found = replicate("elman1990")
    assert (
        found["elman", "spearman", "all", "v_measure"][0]
        > found["elman", "spearman", "all", "v_measure_baseline"][0]
    )


@pytest.mark.parametrize("study", ["monaghan2004", "mintz2003", "redington1998", "monaghan-cues"])
def test_a_corpus_without_tags_is_told_how_to_get_them(cli, write, tmp_path, study):
    result = cli(
        "replicate", study, write("a.txt", "the dog sees a cat.\n" * 300), "-o", tmp_path / "out"
    )
    assert result.status == 2
    assert "--lexicon" in result.err
    assert not (tmp_path / "out").exists()


def test_tags_that_the_papers_categories_do_not_fit_stand_as_they_are():
    renamed = [[(word, f"my{tag}") for word, tag in line] for line in toy.tagged()]
    assert "myNOUN" in wordkind.replicate("monaghan-cues", renamed).frame()["category"]


def test_monaghan2004_on_manchester(replicate, corpora):
    found = replicate("monaghan2004", corpora / "childes/Manchester.zip")
    margins = {("AxB", "accuracy"): 0.09, ("Ax", "accuracy"): 0.06, ("Ax", "correct"): 0.025}
    for (condition, measure), margin in (
        margins | {("ABx", "correct"): 0.025, ("AxB-c", "correct"): 0.045}
    ).items():
        value, published = found["Anne", condition, "all", measure]
        assert value == pytest.approx(published, abs=margin)
