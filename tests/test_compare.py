import itertools
import json
import random
import re
import shutil

import numpy as np
import polars as pl
import pytest
import toy

import wordkind
from wordkind.analyses.compare.scoring.cues import every_context
from wordkind.report.latex import latex_tables
from wordkind.results import Table

QUICK = {"analyses": "frames,information"}
AGES = ("2;00.", "2;02.", "2;04.", "2;06.", "2;08.", "2;10.")


@pytest.fixture(scope="module")
def children(tmp_path_factory):
    """Three children with six transcripts each, of three sizes, and one child with very little."""
    folder = tmp_path_factory.mktemp("corpora") / "Toy"
    for number, (name, size) in enumerate({"Ada": 70, "Bo": 90, "Cy": 140, "Di": 3}.items()):
        (folder / name).mkdir(parents=True)
        for at, age in enumerate(AGES):
            (folder / name / f"{at}.cha").write_text(
                toy.transcript(size, 10 * number + at, name=name, age=age)
            )
    return folder


@pytest.fixture(scope="module")
def output(children):
    folder = children.parent / "out"
    wordkind.compare(children, by="child,age", known=2, output=folder)
    return folder


def table(folder, name):
    return pl.read_csv(folder / f"{name}.tsv", separator="\t", infer_schema_length=None)


def test_results_are_tidy(output):
    results = table(output, "results")
    keys = ["child", "age", "analysis", "condition", "context", "category", "measure"]
    assert not results.select(keys).is_duplicated().any()
    assert set(results["analysis"]) == set(wordkind.CompareOptions().analyses.split(","))
    assert results["value"].is_finite().all()
    assert results.filter(
        (pl.col("low") > pl.col("value")) | (pl.col("high") < pl.col("value"))
    ).is_empty()
    searched = set(results.filter(analysis="search")["context"])
    assert len(every_context()) == 63 + 57
    assert searched > {*every_context(), "substitutes", "ending", "AxB with ending"}


def test_groups_have_one_size_and_small_ones_are_named_not_scored(output):
    sizes = table(output, "groups")
    assert sizes.filter(child="Toy/Di")["sampled"].is_null().all()
    assert np.ptp(sizes["sampled"].drop_nulls().to_numpy()) < 10
    assert "Toy/Di" not in table(output, "results")["child"]
    assert "Too small to judge, and not scored: Toy/Di" in (output / "report.html").read_text()


def test_two_neighbours_beat_one_across_children(output):
    test = (
        table(output, "tests")
        .filter(pl.col("condition").is_null(), analysis="information", first="Ax", second="A+B")
        .row(0, named=True)
    )
    assert (test["across"], test["df"]) == ("children", 2)
    assert test["high"] < 0
    assert test["p"] < test["p_holm"] < 0.05


def test_figures_and_the_map_of_tags(output):
    names = {"contexts", "accuracy-coverage", "ages", "context-by-category", "learning-curves"}
    assert {path.stem for path in output.glob("*.pdf")} == names | {"incremental"}
    assert ("Toy", "prep", "ADP") in table(output, "tags").drop("tokens").rows()


def test_a_study_file_gives_the_same_bytes(children, tmp_path, cli):
    study = tmp_path / "study.toml"
    shutil.copytree(children, tmp_path / "Toy")
    study.write_text(
        'corpus = ["Toy"]\ncontexts = ["Ax", "-1,1"]\n'
        'analyses = "frames,network,clustering"\nseed = 3\n',
        "utf-8-sig",
    )
    assert cli("compare", study, "-o", tmp_path / "a").status == 0
    assert cli("compare", tmp_path / "a/study.toml", "-o", tmp_path / "b").status == 0
    manifests = [json.loads((tmp_path / name / "wordkind.json").read_text()) for name in "ab"]
    assert manifests[0] == manifests[1]
    assert "contexts=Ax A+B" in manifests[0]["signature"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("corpus = Toy", "not valid TOML"),
        ('by = "child"', "names no corpus"),
        ('corpus = "x"\nchildren = 2', "no setting 'children'"),
        ('corpus = "x"\ntop = "many"', "must be a whole number"),
    ],
)
def test_a_bad_study_file(write, text, message):
    with pytest.raises(wordkind.WordkindError, match=message):
        wordkind.compare(write("study.toml", text))


def test_a_dask_cluster_gives_the_same_results(children):
    from distributed import LocalCluster

    options = {"contexts": "Ax AxB", "analyses": "frames,network,information"}
    with LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        remote = wordkind.compare(children, scheduler=cluster.scheduler_address, **options)
    assert remote.results.equals(wordkind.compare(children, **options).results)


def test_ages_can_be_cumulative_and_sizes_unequal(children):
    found = wordkind.compare(children, by="age", ages="cumulative", equal=False, **QUICK).groups
    assert found["age"].to_list() == ["0;0-2;5", "0;0-2;11"]
    assert found["transcripts"].to_list() == [12, 24]
    assert found["sampled"].equals(found["tokens"], check_names=False)


def test_cumulative_speech_grows_with_age_and_is_drawn_at_the_age_reached(children):
    found = wordkind.compare(children, ages="cumulative", **QUICK)
    sizes = found.groups.drop_nulls("sampled")
    young, old = (sizes.filter(age=age) for age in ("0;0-2;5", "0;0-2;11"))
    assert np.ptp(old["sampled"].to_numpy()) < 10
    assert (young["sampled"] / old["sampled"]).to_list() == pytest.approx([0.5] * 3, abs=0.05)
    assert (set(young["months"]), set(old["months"])) == ({28}, {34})
    bits = found.results.filter(child="all", context="AxB", measure="bits", condition="")
    bits = dict(bits["age", "value"].rows())
    assert bits["0;0-2;5"] < bits["0;0-2;11"] == bits["all"]


def test_many_children_are_varied_on_fewer_folds_to_the_same_effect(write):
    for child, at in itertools.product(range(6), range(5)):
        path = write(f"Toy/{child}/{at}.cha", toy.transcript(40, 5 * child + at, name=f"C{child}"))
    options = {"contexts": "Ax", "analyses": "network,clustering,sensitivity"}
    varied = wordkind.compare(path.parent.parent, **options).results
    varied = varied.filter(condition="boundaries=stop", measure="network_accuracy")
    whole = wordkind.compare(
        path.parent.parent, contexts="Ax", analyses="network", boundaries="stop"
    )
    whole = whole.results.filter(
        child="all", condition="", category="all", measure="network_accuracy"
    )
    assert varied["n"].to_list() == [2] * 6 + [6]
    assert varied["low"][-1] < whole["value"][0] < varied["high"][-1]


def test_the_search_gives_a_wide_frame_its_full_score(toy_corpus):
    results = wordkind.compare(toy_corpus, contexts="ABxC", analyses="search,information").results
    rows = results.filter(
        corpus="all", context="-2&-1&1", condition="", category="all", measure="bits"
    )
    assert rows["value"][0] == pytest.approx(rows["value"][1])


def test_scores_are_held_out():
    """With random tags there is nothing to learn, though whole frames could be memorised."""
    draw = random.Random(0)
    noise = [
        [(f"w{draw.randrange(300)}", draw.choice(["NOUN", "VERB"])) for _ in range(8)]
        for _ in range(700)
    ]
    results = wordkind.compare(
        noise, contexts="AxB A+B", analyses="network,clustering,information"
    ).results
    results = results.filter(category="all", condition="")
    assert results.filter(measure="bits")["value"].max() < 0.01
    assert results.filter(pl.col("measure").str.ends_with("accuracy"))["value"].max() < 0.53


def test_a_score_for_each_transcript_adds_up_to_its_group(output):
    units, results = table(output, "units"), table(output, "results")
    assert "Toy/Ada/0.cha" in units["transcript"]
    assert not units["transcript", "context", "measure"].is_duplicated().any()
    keys = ["child", "age", "analysis", "context", "measure"]
    totals = units.group_by(keys).agg(total=pl.sum("sum") / pl.sum("n"))
    both = totals.join(results.filter(pl.col("condition").is_null(), category="all"), keys)
    assert len(both) == len(totals) == 6 * 5 * 6
    assert both["total"].to_list() == pytest.approx(both["value"].to_list(), abs=1e-5)


def test_frequency_bands_go_by_the_training_folds():
    """Each rare noun is in one utterance, so it is unseen whenever it is held out."""
    corpus = [[("the", "DET"), (f"n{at}", "NOUN"), ("sleeps", "VERB")] for at in range(600)]
    results = wordkind.compare(corpus, contexts="Ax", analyses="frames,clustering").results
    results = results.filter(corpus="all", category="all")
    coverage = dict(results.filter(measure="frame_coverage")["condition", "value"].rows())
    assert (coverage["frequency=unseen"], coverage["frequency=100+"]) == (1, 0)
    assert "frequency=1-9" not in coverage


def test_a_group_is_tested_on_what_another_taught(write):
    def corpus(name, sentences):
        lines = (" ".join(f"{word}/{tag}" for word, tag in pairs) for pairs in sentences)
        return write(f"{name}.txt", "\n".join(lines))

    paths = [
        corpus("teacher", toy.tagged(300)),
        corpus("alike", toy.tagged(300, seed=1)),
        corpus("backward", [pairs[::-1] for pairs in toy.tagged(300, seed=2)]),
    ]
    options = {"contexts": "A+B", "analyses": "frames,network,clustering,information"}
    found = wordkind.compare(paths, train_on="teacher", **options)
    assert "teacher" not in found.results.filter(analysis="transfer")["corpus"]
    for measure in ("network_accuracy", "bits"):
        rows = found.results.filter(
            pl.col("condition").str.contains("^$|trained"), measure=measure, category="all"
        )
        score = {
            (name, bool(taught)): value
            for name, taught, value in rows["corpus", "condition", "value"].rows()
        }
        assert score["alike", True] == pytest.approx(score["alike", False], abs=0.08)
        assert score["backward", True] < score["backward", False] - 0.4
    tests = found.group_tests.filter(factor="training", measure="bits")
    assert dict(tests["corpus", "ahead"].rows()) == {"alike": "", "backward": "itself"}
    assert set(found.units.filter(analysis="transfer")["corpus"]) == {"alike", "backward"}
    assert "Other groups, trained on teacher" in str(found)
    with pytest.raises(wordkind.WordkindError, match=r"names no group.*alike"):
        wordkind.compare(paths, train_on="nobody", **options)


def test_a_transcript_that_two_groups_share_is_held_out_of_both(write):
    """Each transcript has words of its own, which only a leak could teach."""
    for at in range(6):
        line = f"a{at} b{at} .\n%mor: det|a {'nv'[at % 2]}|b ."
        write(f"Toy/{at}.cha", toy.chat("\n".join([f"*MOT: {line}\n*FAT: {line}"] * 100)))
    options = {"by": "speaker", "contexts": "Ax", "boundaries": "stop", "analyses": "information"}
    results = wordkind.compare(
        write("Toy/0.cha", toy.chat("*CHI: a .")).parent, train_on="MOT", **options
    ).results
    assert results.filter(analysis="transfer", measure="bits")["value"].abs().max() < 1e-6


def test_frame_scores_match_a_count_of_pairs(toy_corpus):
    found = wordkind.compare(toy_corpus, contexts="Ax", top=1000, analyses="frames").results
    found, units = found.filter(condition=""), toy_corpus.transcripts(3)
    folds, frames, tags = np.array(
        [
            (unit % 5, before[0], token[1])
            for unit, pairs in zip(units, toy_corpus.tagged(), strict=True)
            for before, token in itertools.pairwise(pairs)
        ]
    ).T
    folds, frames, tags = (np.unique(of, return_inverse=True)[1] for of in (folds, frames, tags))
    apart, together, alike = (
        folds != folds[:, None],
        frames == frames[:, None],
        tags == tags[:, None],
    )
    values = dict(found["measure", "value"].rows())
    assert values["frame_accuracy"] == pytest.approx(alike[apart & together].mean())
    assert values["frame_completeness"] == pytest.approx(together[apart & alike].mean())
    assert values["frame_coverage"] == pytest.approx(len(tags) / toy_corpus.tokens)


def test_an_ending_is_judged_by_other_words():
    draw = random.Random(0)

    def bits(ending_of):
        words = [
            (f"{number}{ending_of(tag)}", tag)
            for number in range(150)
            for tag in [draw.choice(["NOUN", "VERB"])]
        ]
        results = wordkind.compare(
            [draw.choices(words, k=6) for _ in range(400)], analyses="search"
        ).results
        return results.filter(context="ending", category="all", measure="bits")["value"][0]

    assert bits(lambda tag: tag[-1]) > 0.9
    assert bits(lambda tag: "".join(draw.choices("abcdefghijklmnopqrst", k=3))) < 0.1


def test_mor_and_ud_tags_meet_in_one_set(write):
    body = "*MOT: go up .\n%mor: {}\n" * 600
    mor = write("a/1.cha", toy.chat(body.replace("{}", "v|go part|up .")))
    ud = write("b/1.cha", toy.chat(body.replace("{}", "verb|go part|up .")))
    tags = wordkind.compare([mor.parent, ud.parent], by="corpus", **QUICK).tags
    assert tags.filter(tag="part")["corpus", "category"].rows() == [("a", "VERB"), ("b", "PRT")]


@pytest.mark.parametrize(("prefixes", "is_tested"), [("qq", True), ("qz", False)])
def test_groups_with_different_tag_sets_are_not_tested_against_each_other(
    write, prefixes, is_tested
):
    def corpus(seed, prefix):
        lines = (" ".join(f"{w}/{prefix}{t}" for w, t in pairs) for pairs in toy.tagged(300, seed))
        return write(f"{seed}.txt", "\n".join(lines))

    paths = [corpus(*named) for named in enumerate(prefixes)]
    found = wordkind.compare(paths, contexts="Ax", analyses="information,incremental")
    assert found.group_tests.is_empty() != is_tested
    assert ("different tag sets" in found.findings.exhibits[0].lead) != is_tested
    assert any("incremental learner has no score" in line for line in found.conclusions)


def test_corpora_of_one_name_stay_apart(write, toy_file):
    paths = [
        write(name, toy_file.read_text()) for name in ("en/train.txt", "es/train.txt", "all.txt")
    ]
    found = wordkind.compare(paths, **QUICK)
    assert found.groups["corpus"].to_list() == ["all (so named)", "en/train", "es/train"]


@pytest.mark.parametrize(("types", "longest"), [(1, 1), (50, 1), (1, 6), (3000, 300)])
def test_degenerate_corpora_give_finite_results(types, longest):
    draw = random.Random(0)
    corpus = [
        [(f"w{draw.randrange(types)}", draw.choice(["NOUN", "VERB", ""])) for _ in range(longest)]
        for _ in range(3000 // longest)
    ]
    analyses = "network,clustering,incremental,cues,sensitivity"
    results = wordkind.compare(corpus, contexts="Ax AxB", analyses=analyses).results
    assert results["value"].is_finite().all()
    assert results.filter(measure="bits", condition="")["value"].max() < 0.05


def test_one_endless_utterance_is_refused():
    with pytest.raises(wordkind.WordkindError, match="too few and long"):
        wordkind.compare([[pair for pairs in toy.tagged() for pair in pairs]])


def test_without_tags_cues_are_ranked_by_bits_about_the_word():
    found = wordkind.compare(toy.sentences(400))
    assert "word_bits" in found.results["measure"]
    assert "bits about the word" in found.conclusions[0]
    with pytest.raises(wordkind.WordkindError, match="needs gold tags"):
        wordkind.compare(toy.sentences(400), analyses="network")


def test_morphemes_come_from_mor_or_are_refused(children, toy_file):
    assert "morphemes" in wordkind.compare(children, unit="morpheme", **QUICK).methods
    with pytest.raises(wordkind.WordkindError, match="gives no morphemes"):
        wordkind.compare(toy_file, unit="morpheme")


def test_affixes_are_scored_and_lemmas_are_not_taken_for_morphemes(write):
    body = "*MOT: dogs bark .\n%mor: {}\n" * 600
    mor = write("a/1.cha", toy.chat(body.replace("{}", "n|dog-PL v|bark .")))
    ud = write("b/1.cha", toy.chat(body.replace("{}", "noun|dog-Plur verb|bark-Fin .")))
    found = wordkind.compare(mor, unit="morpheme", **QUICK)
    assert found.groups["sampled", "scored"].rows() == [(1800, 1800)]
    with pytest.raises(wordkind.WordkindError, match="In b, the %mor tier of 1 file has lemmas"):
        wordkind.compare([mor.parent, ud.parent], unit="morpheme", **QUICK)


def test_the_report_says_what_was_left_out_and_what_has_no_category(write, tmp_path):
    body = "*MOT: dogs bark .\n%mor: n|dog v|bark .\n*MOT: cats purr .\n%mor: n|cat .\n" * 400
    wordkind.compare(write("a/1.cha", toy.chat(body)), output=tmp_path / "out", **QUICK)
    page = (tmp_path / "out/report.html").read_text()
    assert "%mor tiers that do not line up (the words stay) (400)" in page
    assert "their share is low in: " in page
    assert "(50%)." in page


def test_the_methods_describe_only_what_was_done(children):
    tagged = wordkind.compare(children, contexts="Ax -2&2", analyses="frames")
    assert "We analysed Toy, in CHAT" in tagged.methods
    assert "-2&2 (the words 2 before together with 2 after)" in tagged.methods
    assert not re.search("network|Bits|tenth|repeated", tagged.methods)
    untagged = wordkind.compare(toy.sentences(400), analyses="frames,network,information")
    assert not re.search("network|categories|CHAT|subsampled|child", untagged.methods)
    assert [work[:5] for work in untagged.citations] == ["Holm,", "Mintz", "Nadea"]


def test_a_given_option_overrides_one_of_the_study_that_excludes_it(write, toy_file):
    study = write("study.toml", f'corpus = "{toy_file.name}"\nsize = 1000\nanalyses = "frames"')
    assert "equal=False" in wordkind.compare(study, equal=False).signature


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "sex"}, "Choose from language"),
        ({"by": "child"}, "The files give no child"),
        ({"size": 100_000}, "Every group is too small"),
        ({"contexts": "Ax,Q"}, "is not a context"),
    ],
)
def test_mistakes(toy_file, options, message):
    with pytest.raises(wordkind.WordkindError, match=message):
        wordkind.compare(toy_file, **options)


def test_latex_has_only_characters_that_pdflatex_knows(output):
    assert (output / "tables.tex").read_text().isascii()


def test_children_with_little_speech_each_are_told_to_pool(write):
    for child in range(9):
        path = write(f"Toy/{child}/1.cha", toy.transcript(40, child, name=f"C{child}"))
    with pytest.raises(wordkind.WordkindError, match=r'and 3 more\. To pool .* by="corpus"'):
        wordkind.compare(path.parent.parent)
    pooled = wordkind.compare(path.parent.parent, by="corpus", **QUICK)
    assert "For Toy (9 children)" in pooled.conclusions[0]


def test_latex_keeps_text_as_text():
    text = latex_tables([Table("50% & more", ["a_b", "n"], [[r"[x] \input{y} #$^~", 1.5]])])
    assert (
        r"{[}x] \textbackslash{}input\{y\} \#\$\textasciicircum{}\textasciitilde{} & 1.500" in text
    )
    assert r"\caption{50\% \& more.}" in text
