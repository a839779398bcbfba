"""Reading, and Finch and Chater's method: whole commands on the real corpora."""

import json
import tempfile
import zipfile
from pathlib import Path

from harness import CORPORA, english_33m, header, row, wordkind, yardstick

MANCHESTER = CORPORA / "childes/Manchester.zip"
USENET = CORPORA / "text/20-newsgroups.tar.xz"


def speed(folder: Path) -> None:
    large = english_33m(folder)
    unit = yardstick(large)
    print(f"Yardstick: {unit:.1f} s")
    learn = ("learn", "--method", "spearman", "-o")
    commands = {
        "`--help`": ("--help",),
        "`inspect` all of Manchester": ("inspect", MANCHESTER),
        "`learn` Wolof": (*learn, folder / "wolof", CORPORA / "treebanks/wo_wtb.conllu.xz"),
        "`learn` Usenet": (*learn, folder / "usenet", USENET),
        "`learn` english-33m": (*learn, folder / "large", large),
        "`learn` english-33m `--tokenized`": (*learn, folder / "large", large, "--tokenized"),
        "`neighbours`": ("neighbours", folder / "large", "three"),
        "`score` on Brown": ("score", folder / "large", CORPORA / "treebanks/brown.zip"),
    }
    header("Command", "Seconds", "Yardsticks", "Peak MB")
    for name, arguments in commands.items():
        seconds, megabytes, *_ = wordkind(*arguments, repeats=3)
        row(name, f"{seconds:.2f}", f"{seconds / unit:.2f}", f"{megabytes:.0f}")


def results(folder: Path) -> None:
    header("Check", "Result")
    found = wordkind("neighbours", folder / "usenet", "three", "we", "--top", 5, "--json")
    for word, nearest in json.loads(found.output).items():
        row(f"Usenet: neighbours of *{word}*", ", ".join(near["word"] for near in nearest))
    letters = ("--method", "spearman", "--unit", "letter", "--classes", 2, "--json")
    classes = json.loads(wordkind("learn", USENET, *letters, "-o", folder / "letters").output)
    row(
        "Usenet: two classes of letters",
        " / ".join(" ".join(c["typical"]) for c in classes["classes"]),
    )

    anne = wordkind("inspect", MANCHESTER, "--child", "Anne", "--younger-than", "2;6", "--json")
    sizes = json.loads(anne.output)
    row(
        "Anne younger than 2;6",
        "{files} files, {tokens:,} words, {tagged_tokens:,} tagged".format(**sizes),
    )
    zipfile.ZipFile(CORPORA / "formats/testchat.zip").extractall(folder)
    for kind in ("good", "bad"):
        found = wordkind("inspect", folder / "testchat" / kind, "--speakers", "all", "--json")
        row(f"testchat, {kind} files read", json.loads(found.output)["files"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        speed(Path(scratch))
        results(Path(scratch))
