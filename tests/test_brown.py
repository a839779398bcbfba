import io
import json
import subprocess
import sys
from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import polars as pl
import pytest
import toy
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from sklearn.metrics import mutual_info_score
from test_counting import FILES, build

import wordkind
from wordkind import WordkindError
from wordkind.corpus.account import Account
from wordkind.counting.adjacent import PairSum, ShardPairs
from wordkind.methods.brown import learner
from wordkind.methods.brown.exchange import Graph, Partition
from wordkind.methods.brown.information import held_out_perplexity, mutual_information
from wordkind.methods.brown.merging import build_tree, cheapest_merges
from wordkind.reading import blocks, numbering, reader
from wordkind.streaming import shares
from wordkind.streaming import stream as streaming


def class_pairs(table, classes):
    members = np.eye(classes.max() + 2, dtype=int)[np.append(classes, classes.max() + 1)]
    return members.T @ table @ members


def plain_bits(table, classes):
    return mutual_info_score(None, None, contingency=class_pairs(table, classes)) / np.log(2)


def random_case(seed, words=12, size=4):
    random = np.random.default_rng(seed)
    table = random.zipf(1.4, (words + 1, words + 1)).clip(0, 40_000) * (
        random.random((words + 1,) * 2) < 0.5
    )
    classes = np.append(np.arange(size), random.integers(size, size=words - size))
    return table, classes, Partition(Graph.of(csr_array(table)), classes)


@given(st.integers(0, 9999))
def test_a_pass_gains_what_it_says_and_keeps_its_counts(seed):
    table, classes, partition = random_case(seed)
    gain = partition.improve(slack=np.full(12, 2.0))
    assert np.array_equal(partition.pairs, class_pairs(table, partition.classes))
    assert np.array_equal(partition.table[:, 5:], partition.pairs.T)
    assert gain == pytest.approx(
        plain_bits(table, partition.classes) - plain_bits(table, classes), abs=1e-9
    )
    assert mutual_information(partition.pairs) == pytest.approx(
        plain_bits(table, partition.classes)
    )
    assert set(partition.classes) == {0, 1, 2, 3}


@given(st.integers(0, 9999))
def test_exchange_ends_where_no_single_move_helps(seed):
    table, _, partition = random_case(seed, words=8)
    while partition.improve():
        pass
    best = plain_bits(table, partition.classes)
    for word in np.flatnonzero(np.bincount(partition.classes)[partition.classes] > 1):
        for target in range(4):
            moved = np.where(np.arange(8) == word, target, partition.classes)
            assert plain_bits(table, moved) <= best + 1e-7


@given(st.integers(0, 9999))
def test_the_cheapest_merge_equals_trying_them_all(seed):
    table, classes, partition = random_case(seed, size=6)
    losses = {
        (a, b): plain_bits(table, classes) - plain_bits(table, np.where(classes == a, b, classes))
        for a, b in combinations(range(6), 2)
    }
    ((pair,), (loss,)) = cheapest_merges(partition.table, 1)
    assert loss / table.sum() / np.log(2) == pytest.approx(losses[tuple(pair)], abs=1e-9)
    assert losses[tuple(pair)] == pytest.approx(min(losses.values()), abs=1e-9)


@given(st.integers(0, 9999), st.sampled_from([1, 1 << 20]))
def test_the_graph_and_its_counts_equal_dense_ones_past_two_billion_tokens(seed, scale):
    table, classes, _ = random_case(seed)
    table *= scale
    graph, others = Graph.of(csr_array(table)), table - np.diag(table.diagonal())
    assert np.array_equal(graph.edges.toarray(), np.hstack([others, others.T]))
    assert np.array_equal(graph.own.T, [table.sum(axis=1), table.sum(axis=0), table.diagonal()])
    partition = Partition(graph, classes, rough=True)
    partition.improve(slack=np.full(12, 2.0))
    assert np.array_equal(partition.pairs, class_pairs(table, partition.classes))


def test_shards_add_up_past_two_billion_tokens():
    often = (1 << 29) + 1
    table, total = csr_array(np.array([[0, often], [often, 0]])), PairSum()
    for _ in range(9):
        total.add(ShardPairs(pl.Series(["a"]), np.array([often]), table, table))
    assert total.total().table.data.tolist() == [9 * often] * 2


@given(st.integers(0, 9999))
def test_a_lead_is_what_the_best_move_would_lose(seed):
    table, classes, partition = random_case(seed)
    partition.improve(slack=np.full(12, -np.inf))
    for word, home in enumerate(classes):
        moves = (np.where(np.arange(12) == word, to, classes) for to in {0, 1, 2, 3} - {home})
        loss = plain_bits(table, classes) - max(plain_bits(table, moved) for moved in moves)
        assert partition.leads[word] / table.sum() / np.log(2) == pytest.approx(loss, abs=1e-9)
    partition.improve(slack=np.full(12, np.inf), among=np.arange(12) < 6)
    assert np.array_equal(partition.classes[6:], classes[6:])


def test_a_hurried_search_finds_as_much(text_file, monkeypatch):
    thorough = wordkind.learn(text_file, method="brown", classes=5)
    monkeypatch.setattr(learner, "HURRIED_EDGES", 0)
    hurried = wordkind.learn(text_file, method="brown", classes=5)
    assert hurried.measures["bits"] == pytest.approx(thorough.measures["bits"], rel=0.01)


@given(st.lists(st.text("aé\0\n😀", max_size=12) | st.just("a long word"), min_size=1))
def test_numbered_tokens_equal_a_plain_split(tokens):
    text = " ".join(tokens * 2)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(numbering, "FIRST_BITS", 1)
        spellings, ids = numbering.number_tokens([text])
    assert spellings[ids].to_list() == text.split(" ")
    assert spellings.is_unique().all()


def test_a_long_text_reads_as_a_short_one_does(text_file, monkeypatch):
    corpus, pairs = wordkind.read(text_file), wordkind.count_pairs(text_file)
    monkeypatch.setattr(blocks, "SPLIT_CHARACTERS", 100)
    assert wordkind.read(text_file).text_hash == corpus.text_hash
    monkeypatch.setattr(reader, "COMPILED_CHARACTERS", 0)
    monkeypatch.setattr(streaming, "COMPILED_FROM", 0)
    assert wordkind.read(text_file).text_hash == corpus.text_hash
    assert wordkind.count_pairs(text_file).text_hash == pairs.text_hash


def test_a_large_tree_is_whole():
    tree = build_tree(np.random.default_rng(0).poisson(1, (301, 301)))
    assert sorted(tree.order) == list(range(300))
    assert (np.diff(tree.heights) >= 0).all()


def test_perplexity_on_a_worked_example():
    # Trained on "a b" twice, with a and b in classes 0 and 1; c is unseen.
    trained, held = np.zeros((2, 4, 4), int)
    trained[[3, 0, 1], [0, 1, 3]], held[[0, 0, 2], [1, 2, 3]] = 2, 1
    partition = Partition(Graph.of(csr_array(trained)), np.array([0, 1, 1]))
    expected = ((2 + 1 / 3) / 3 * (1 / 3)) ** -0.5
    assert held_out_perplexity(csr_array(held), partition) == pytest.approx((expected, 2 / 3))


@given(FILES)
def test_pairs_equal_plain_counting(files):
    pairs = wordkind.count_pairs(build(files))
    expected = Counter(
        p for file in files for text in file for p in pairwise(f"#{text}#") if "_" not in p
    )
    names = [*pairs.words, "#"]
    assert {(names[a], names[b]): n for (a, b), n in pairs.table.todok().items()} == expected


@pytest.fixture
def text_file(write):
    rare = [["the", f"rare{number}", "sees", "a", "dog"] for number in range(40)]
    return write("a.txt", "\n".join(map(" ".join, toy.sentences(3000) + rare)))


def test_every_way_of_counting_agrees(text_file, write, read_in_pieces):
    whole = wordkind.count_pairs(wordkind.read(text_file))
    assert 0.005 < whole.held.sum() / whole.table.sum() < 0.1
    backwards = write("b.txt", "\n".join(text_file.read_text().split("\n")[::-1]))
    read_in_pieces(5000)
    for source in (
        text_file,
        backwards,
        (line.split() for line in text_file.read_text().split("\n")),
    ):
        assert wordkind.count_pairs(source).text_hash == whole.text_hash
    pooled = wordkind.count_pairs(text_file, min_count=2)
    assert pooled.table.shape == (29, 29)
    assert pooled.text_hash == wordkind.count_pairs(whole, max_vocabulary=27).text_hash


def test_case_is_settled_in_streams_too(write):
    path = write("a.txt", "The dog saw the cat. Bill saw Bill. The end.\n")
    assert (
        wordkind.count_pairs(path).text_hash == wordkind.count_pairs(wordkind.read(path)).text_hash
    )


@given(st.integers(1, 30))
def test_ranges_of_lines_cover_a_file_once(tmp_path_factory, size):
    path = tmp_path_factory.getbasetemp() / "lines.txt"
    path.write_bytes("a b\r\n\né long line here\nc\nd e".encode())
    options, account = wordkind.ReadOptions(tokenized=True), Account()
    ranges = [shares.Lines(str(path), at, at + size) for at in range(0, 30, size)]
    words = [w for part in ranges for p in part.passages(options, account) for w in p.text.split()]
    assert [word for word in words if word != "next"] == path.read_text().split()


@pytest.fixture
def learned(cli, text_file, tmp_path):
    arguments = "--tokenized", "--method", "brown", "--save-counts", tmp_path / "counts", "--json"
    result = cli("learn", text_file, *arguments, "--classes", 5, "-o", tmp_path / "out")
    assert result.status == 0, result.err
    assert 1 < json.loads(result.out)["held_out_perplexity"] < 27
    return tmp_path / "out"


def test_every_command_works_on_the_model(learned, toy_corpus):
    for classes in (learned, learned / "paths", learned / "mkcls.classes"):
        assert wordkind.score(classes, toy_corpus)["one_to_one"] == 1
    assert {near.word for near in wordkind.neighbours(learned, "the", top=3)["the"]} == {
        "a",
        "this",
        "every",
    }
    seen, unseen = wordkind.tag(learned, ["a dog sees the cat", "a wug sees the cat"]).tagged()
    assert seen[1][1] == unseen[1][1]
    assert "rare39" in (learned / "report.html").read_text()


def test_paths_and_depths(learned):
    rows = [line.split("\t") for line in (learned / "paths").read_text().splitlines()]
    paths = sorted({path for path, _, _ in rows})
    assert sum(2.0 ** -len(path) for path in paths) == 1
    broad = wordkind.cut(learned, depth=2)
    class_of = dict(zip(broad.words, broad.classes, strict=True))
    assert len({(path[:2], class_of[word]) for path, word, _ in rows}) == broad.size < 5
    assert wordkind.cut(learned, classes=2).size == 2
    numbers = {line.split("\t")[1] for line in (learned / "mkcls.classes").read_text().splitlines()}
    assert numbers == set("23456")


def test_saved_counts_and_standard_input_give_the_same_model(
    cli, learned, text_file, tmp_path, monkeypatch
):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text_file.read_bytes())))
    for name, source in ("saved", tmp_path / "counts"), ("piped", "-"):
        assert (
            cli("learn", source, "--method", "brown", "--classes", 5, "-o", tmp_path / name).status
            == 0
        )
        assert (tmp_path / name / "model.npz").read_bytes() == (learned / "model.npz").read_bytes()


def test_pooled_words_share_a_class(text_file):
    model = wordkind.learn(text_file, method="brown", classes=6, min_count=2)
    assert len(model.words) == 67
    assert len(set(model.classes[27:])) == 1


def test_threads_change_nothing(monkeypatch):
    sentences = [
        list(map(str, row)) for row in np.random.default_rng(0).zipf(1.3, (3000, 9)) % 2000
    ]
    alone = wordkind.learn(sentences, method="brown", classes=20)
    monkeypatch.setattr("wordkind.methods.brown.exchange.EDGES_A_PART", 1000)
    assert np.array_equal(
        wordkind.learn(sentences, method="brown", classes=20).classes, alone.classes
    )


def test_what_will_not_fit_is_refused_early(text_file, monkeypatch):
    with pytest.raises(WordkindError, match="fewer `classes`"):
        wordkind.learn("never read", method="brown", classes=9000, memory=1)
    monkeypatch.setattr(streaming, "FORECAST_FROM", 0)
    monkeypatch.setattr(reader.Reading, "progress", lambda self: 1e-9)
    with pytest.raises(WordkindError, match="min_count=5"):
        wordkind.learn(text_file, method="brown", classes=5, memory=1)
    assert wordkind.learn(text_file, method="brown", classes=5, memory=1, min_count=2).size == 5


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--classes", 99], "too small"),
        (["--metric", "cosine"], "--method spearman"),
        (["--classes", 1], "from 2"),
    ],
)
def test_mistakes(cli, text_file, tmp_path, options, message):
    result = cli("learn", text_file, "--method", "brown", *options, "-o", tmp_path / "out")
    assert result.status == 2
    assert message in result.err


def test_ctrl_c_leaves_the_earlier_model(learned, text_file):
    def interrupt(stage, detail):
        if stage == "Annealing":
            raise KeyboardInterrupt

    with wordkind.watch(interrupt), pytest.raises(KeyboardInterrupt):
        wordkind.learn(text_file, method="brown", classes=3, output=learned)
    assert wordkind.load(learned).size == 5


@pytest.fixture
def cluster():
    """A real scheduler on loopback, and two worker processes that nothing restarts."""
    from distributed import Client, LocalCluster

    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as local:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address]
        options = ["--no-nanny", "--no-dashboard", "--nthreads", "1", "--host", "127.0.0.1"]
        workers = [subprocess.Popen(command + options, stderr=subprocess.DEVNULL) for _ in "ab"]
        try:
            with Client(local, set_as_default=False) as client:
                client.wait_for_workers(2, timeout=60)
            yield local.scheduler_address, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_cluster_counts_the_same_although_a_worker_dies(cluster, text_file, monkeypatch):
    address, workers = cluster
    local = wordkind.count_pairs(text_file, tokenized=True)
    monkeypatch.setattr(shares, "RANGE_BYTES", 4000)
    arrived = []

    def kill_one(stage, detail):
        arrived.append(detail)
        if len(arrived) == 4:
            workers[0].kill()

    with wordkind.watch(kill_one):
        remote = wordkind.count_pairs(text_file, tokenized=True, scheduler=address)
    assert len(arrived) > 20
    assert workers[0].wait(10) != 0
    assert remote.text_hash == local.text_hash
    # Other formats are read here and sent to the workers as text.
    assert wordkind.count_pairs(text_file, scheduler=address).text_hash == local.text_hash
