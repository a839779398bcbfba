"""Take out of an annotated copy what was added, without any of wordkind's own code."""

import re
from xml.etree import ElementTree

OURS = "guessByStatisticalAnalysis"


def without_lines(data, start):
    lines = data.splitlines(keepends=True)
    kept = b"".join(line for line in lines if not line.startswith(start))
    return kept if lines[-1].endswith((b"\n", b"\r")) else kept.rstrip(b"\r\n")


def without_misc(data):
    def restored(found):
        fields = found[0].split("\t")
        entries = fields[9].split("|")
        for column, key in (3, "WordkindUPOS="), (4, "WordkindXPOS="):
            if any(entry.startswith(key) for entry in entries):
                fields[column] = "_"
        fields[9] = "|".join(entry for entry in entries if not entry.startswith("Wordkind")) or "_"
        return "\t".join(fields)

    return re.sub(r"(?m)^\d+\t[^\r\n]*", restored, data.decode()).encode()


def tree(data, *, like=None):
    """The elements. With the original that it is ``like``, without what was added to that."""
    root = ElementTree.fromstring(data)
    if like is not None:
        had = {found.get("STEREOTYPE") for found in ElementTree.fromstring(like).iter("CONSTRAINT")}
        for parent in list(root.iter()):
            for child in list(parent):
                kind = child.get("LINGUISTIC_TYPE_REF") or child.get("LINGUISTIC_TYPE_ID") or ""
                is_new = child.tag == "CONSTRAINT" and child.get("STEREOTYPE") not in had
                if kind.startswith("wordkind-") or is_new or child.get("analysisStatus") == OURS:
                    parent.remove(child)
    return [
        (e.tag, e.attrib, len(e), (e.text or "").strip() if len(e) else e.text) for e in root.iter()
    ]


def is_original(copy, original):
    """Whether the copy, without what was added, is the same bytes or the same tree."""
    added, before = copy.read_bytes(), original.read_bytes()
    if copy.suffix in (".eaf", ".flextext", ".xml"):
        return tree(added, like=before) == tree(before)
    if copy.suffix == ".conllu":
        return without_misc(added) == before
    return without_lines(added, b"%xwk:" if copy.suffix == ".cha" else b"\\wk ") == before
