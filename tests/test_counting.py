from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

import wordkind
from wordkind import Context, Corpus, WordkindError
from wordkind.arrays import row_blocks, take_lowest
from wordkind.corpus.account import Origin
from wordkind.counting.adjacent import renumber
from wordkind.counting.counts import BOUNDARY, OTHER


@pytest.mark.parametrize(
    ("name", "groups"),
    [
        ("Ax", ((-1,),)),
        ("xB", ((1,),)),
        ("AxB", ((-1, 1),)),
        ("ABx", ((-2, -1),)),
        ("A+B", ((-1,), (1,))),
        ("A+Bx", ((-2,), (-1,))),
        ("-2,-1&3", ((-2,), (-1, 3))),
    ],
)
def test_context_names(name, groups):
    assert Context.parse(name) == Context(groups)
    assert str(Context(groups)) == name


@pytest.mark.parametrize("name", ["", "x", "AB", "0,1", "-11", "AxBx", "A+B+C"])
def test_bad_contexts(name):
    with pytest.raises(WordkindError):
        Context.parse(name)


def build(files):
    """A corpus from files of utterances of letters, in which _ is a gap."""
    utterances = [(at, text) for at, file in enumerate(files) for text in file]
    corpus = wordkind.read([list(text.replace("_", "")) for _, text in utterances])
    gaps = [
        (number, corpus.offsets[number] + len(text[:at].replace("_", "")))
        for number, (_, text) in enumerate(utterances)
        for at, letter in enumerate(text)
        if letter == "_"
    ]
    return replace(
        corpus,
        gaps=np.array(gaps, int).reshape(-1, 2),
        origins=[Origin(str(at)) for at in range(len(files))],
        origin_ids=np.array([at for at, _ in utterances]),
    )


def plain_counts(files, words, context, boundaries, kept):
    def look(row, at, offset):
        step = 1 if offset > 0 else -1
        for place in range(at + step, at + offset + step, step):
            if not 0 <= place < len(row):
                return BOUNDARY if boundaries == "mark" else None
            if row[place] == "_":
                return None
        symbol = row[at + offset]
        return (
            BOUNDARY
            if symbol == "#"
            else (words.index(symbol) if symbol in words[:kept] else OTHER)
        )

    rows = {
        "cross": [f"#{'#'.join(file)}#" for file in files],
        "ignore": ["".join(file) for file in files],
    }.get(boundaries, [text for file in files for text in file])
    counts = Counter()
    for row in rows:
        for at, word in enumerate(row):
            for bank, group in enumerate(context.groups):
                seen = tuple(look(row, at, offset) for offset in group)
                if word in words and None not in seen:
                    counts[word, bank, seen] += 1
    return counts


FILES = st.lists(
    st.lists(st.text("abcd_", max_size=6).filter(lambda t: t.strip("_")), min_size=1, max_size=4),
    min_size=1,
    max_size=3,
)


@pytest.mark.parametrize("boundaries", ["mark", "stop", "cross", "ignore"])
@given(FILES, st.sampled_from(["-2,-1,1,2", "AxB", "ABxC", "3", "-2&1,2"]), st.integers(1, 4))
def test_counts_equal_plain_loops(boundaries, files, name, kept):
    corpus, context = build(files), Context.parse(name)
    counts = wordkind.count(corpus, context=context, boundaries=boundaries, context_words=kept)
    features = [(bank, tuple(row)) for bank, rows in enumerate(counts.features) for row in rows]
    found = {(corpus.words[w], *features[f]): n for (w, f), n in counts.table.todok().items()}
    assert found == plain_counts(files, corpus.words, context, boundaries, kept)


def test_shards_add_up(monkeypatch):
    corpus = build([["ab_c", "_ba", "cab_"], ["dd", "a_b"]])
    whole, text = wordkind.count(corpus).table, wordkind.export(corpus, format="conllu")
    monkeypatch.setattr(
        Corpus, "shards", lambda self, tokens=0, shards=Corpus.shards: shards(self, 3)
    )
    assert len(list(corpus.shards())) > 2
    assert (wordkind.count(corpus).table != whole).nnz == 0
    assert wordkind.export(corpus, format="conllu") == text


def test_selecting_utterances_carries_their_gaps():
    chosen = build([["ab_c", "dd", "_b_a"]]).select(np.array([2, 0]))
    assert chosen.text_hash == build([["_b_a", "ab_c"]]).text_hash


def test_the_papers_example():
    corpus = wordkind.read(["to be or not to be"])
    counts = wordkind.count(corpus, context="xB", boundaries="stop")
    bigrams = {
        counts.feature_name(feature, corpus.words).replace("_", corpus.words[word]): number
        for (word, feature), number in counts.table.todok().items()
    }
    assert bigrams == {"to be": 2, "be or": 1, "or not": 1, "not to": 1}


@given(st.integers(0, 9999))
def test_renumbering_adds_the_rows_and_columns_that_meet(seed):
    random = np.random.default_rng(seed)
    table, nodes = random.poisson(0.5, (7, 7)), random.integers(0, 5, 7)
    moves = np.eye(6, dtype=int)[nodes]
    renumbered = renumber(csr_array(table), nodes, 6)
    assert np.array_equal(renumbered.toarray(), moves.T @ table @ moves)
    assert renumbered.has_canonical_format


@given(st.integers(0, 9999), st.integers(1, 8))
def test_the_lowest_cells_are_the_first_of_a_stable_sort(seed, number):
    table = np.random.default_rng(seed).integers(0, 4, (5, 6)).astype(float)
    columns, values = take_lowest(table.copy(), number)
    assert np.array_equal(columns, table.argsort(axis=1, kind="stable")[:, :number])
    assert np.array_equal(values, np.sort(table, axis=1)[:, :number])


@given(st.integers(0, 9999), st.integers(1, 9))
def test_blocks_of_rows_cover_a_table_once(seed, cells):
    table = csr_array(np.random.default_rng(seed).poisson(0.4, (9, 4)))
    assert [row for rows in row_blocks(table, cells) for row in range(9)[rows]] == [*range(9)]
