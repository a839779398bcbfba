"""Small ELAN, FLEx, Toolbox and TalkBank files, in a made-up language."""

from itertools import count
from xml.sax.saxutils import escape, quoteattr

# Each word with its morphemes and their tags.
SENTENCES = [
    [
        ("kómalu", [("kóma", "n"), ("-lu", "sfx")]),
        ("nasevi", [("na-", "pfx"), ("sevi", "v")]),
        ("ta", [("ta", "prep")]),
        ("l'éno", [("l'éno", "n")]),
    ],
    [
        ("ita", [("ita", "pro")]),
        ("nabérolu", [("na-", "pfx"), ("béro", "v"), ("-lu", "sfx")]),
        ("kóma", [("kóma", "n")]),
    ],
    [("piruka", [("piru", "n"), ("=ka", "prt")]), ("sevi", [("sevi", "v")])],
]
TAGGED = "kómalu/n nasevi/v ta/prep l'éno/n | ita/pro nabérolu/v kóma/n | piruka/n sevi/v"
PLAIN = "kómalu nasevi ta l'éno | ita nabérolu kóma | piruka sevi"
MORPHEMES = (
    "kóma/n -lu/sfx na-/pfx sevi/v ta/prep l'éno/n | ita/pro na-/pfx béro/v -lu/sfx kóma/n"
    " | piru/n =ka/prt sevi/v"
)
TRANSLATIONS = ["The dogs sleep by a fire.", "He feeds them to a dog.", "So a bird sleeps."]


# What a tier can hold for each sentence.
BY_SENTENCE = {
    "ref": [f"story.{number:03}" for number in (1, 2, 3)],
    "text": [" ".join(word for word, _ in sentence) + "." for sentence in SENTENCES],
    "nothing": ["", "", ""],
    "code": ["point", "wave", "point"],
    "free": TRANSLATIONS,
    "morph line": [" ".join(m for _, parts in s for m, _ in parts) for s in SENTENCES],
    "tag line": [" ".join(t for _, parts in s for _, t in parts) for s in SENTENCES],
}


def _values(content, source):
    """The values under one annotation, each with what it stands for."""
    if content in BY_SENTENCE:
        return [(BY_SENTENCE[content][source], source)]
    if content == "word":
        return [(word[0], word) for word in SENTENCES[source]]
    if content == "morph":
        words = SENTENCES[source] if isinstance(source, int) else [source]
        return [(part[0], part) for _, parts in words for part in parts]
    if content == "tag":
        return [(source[1], source)]
    if content == "word tag":
        return [(next(t for m, t in source[1] if m == m.strip("-=")), source)]
    if content == "letter":
        return [(letter, source) for letter in source[0]]
    assert content == "gloss"
    return [("".join(chr(97 + ord(c) * 7 % 26) for c in source[0]), source)]


def eaf(*tiers, backwards=False):
    """Tiers are (name, parent, content) or (name, parent, content, options).

    Options: speaker, type, offset in milliseconds, timed (aligned by time, under a parent or not),
    untimed (the inner slots have no time), under (a tier that it divides, without being its child).
    """
    ids, slots, made, xml = count(1), [], {}, []

    def slot(time):
        slots.append("" if time is None else f' TIME_VALUE="{round(time)}"')
        return f"ts{len(slots)}"

    for name, parent, content, *more in tiers:
        options, own, made[name] = more[0] if more else {}, [], []
        offset = options.get("offset", 0)
        whole = [(None, at, 9000 * at + offset, 9000 * at + offset + 4000, ()) for at in range(3)]
        for above, source, start, end, outer in made.get(parent or options.get("under"), whole):
            values, previous = _values(content, source), ""
            times = [start + (end - start) * at / len(values) for at in range(len(values) + 1)]
            edges = []
            if timed := options.get("timed") or not parent:
                inner = [None if options.get("untimed") else time for time in times[1:-1]]
                first, last = outer if parent and outer else (slot(start), slot(end))
                edges = [first, *map(slot, inner), last]
            for at, (value, part) in enumerate(values):
                number = f"a{next(ids)}"
                if timed:
                    kind = "ALIGNABLE_ANNOTATION"
                    link = f'TIME_SLOT_REF1="{edges[at]}" TIME_SLOT_REF2="{edges[at + 1]}"'
                else:
                    kind, link = "REF_ANNOTATION", f'ANNOTATION_REF="{above}"{previous}'
                own.append(
                    f'<ANNOTATION><{kind} ANNOTATION_ID="{number}" {link}><ANNOTATION_VALUE>'
                    f"{escape(value)}</ANNOTATION_VALUE></{kind}></ANNOTATION>\n"
                )
                made[name].append((number, part, times[at], times[at + 1], edges[at : at + 2]))
                previous = f' PREVIOUS_ANNOTATION="{number}"'
        attributes = {
            "TIER_ID": name,
            "PARENT_REF": parent,
            "PARTICIPANT": options.get("speaker"),
            "LINGUISTIC_TYPE_REF": options.get("type", "default-lt"),
        }
        start_tag = " ".join(f"{k}={quoteattr(v)}" for k, v in attributes.items() if v)
        xml.append(f"<TIER {start_tag}>\n{''.join(own[::-1] if backwards else own)}</TIER>\n")
    order = "".join(f'<TIME_SLOT TIME_SLOT_ID="ts{n}"{v}/>\n' for n, v in enumerate(slots, 1))
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<ANNOTATION_DOCUMENT FORMAT="3.0">\n'
        f"<TIME_ORDER>{order}</TIME_ORDER>\n{''.join(xml[::-1] if backwards else xml)}"
        "</ANNOTATION_DOCUMENT>\n"
    )


def flextext(phrase="phrase", *, words=True):
    def item(kind, value, lang="xyz"):
        return f'<item type="{kind}" lang="{lang}">{escape(value)}</item>'

    def morph(form, tag):
        kind = {"pfx": "prefix", "sfx": "suffix", "prt": "enclitic"}.get(tag, "stem")
        return f'<morph type="{kind}">{item("txt", form)}{item("msa", tag, "en")}</morph>'

    def word(form, parts):
        morphs = "".join(morph(*part) for part in parts)
        return f"<word>{item('txt', form) * words}<morphemes>{morphs}</morphemes></word>\n"

    phrases = "".join(
        f'<{phrase} speaker="Ana">{item("segnum", str(number), "en")}<words>'
        f"{''.join(word(*entry) for entry in sentence)}<word>{item('punct', '.')}</word></words>"
        f"{item('gls', TRANSLATIONS[number], 'en')}</{phrase}>\n"
        for number, sentence in enumerate(SENTENCES)
    )
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n<document><interlinear-text>'
        f"{item('title', 'A story', 'en')}<paragraphs><paragraph><phrases>\n{phrases}"
        "</phrases></paragraph></paragraphs></interlinear-text></document>\n"
    )


def toolbox(markers="ref tx mb ge ps ft", *, width=len, wrap=9, hyphens=True):
    """``width`` measures a column, or is None for single spaces. A marker of - is left out."""
    ref, *block, free = markers.split()
    lines = []
    for number, sentence in enumerate(SENTENCES):
        lines += ["", f"\\{ref} story.{number:03}"]
        for start in range(0, len(sentence), wrap):
            rows = [""] * 4
            for word, parts in sentence[start : start + wrap]:
                for at, (form, tag) in enumerate(parts):
                    cells = [word * (at == 0), form if hyphens else form.strip("-=")]
                    cells += [_values("gloss", (form,))[0][0], tag]
                    room = max(map(width, cells)) + 1 if width else 0
                    for row, cell in enumerate(cells):
                        rows[row] += cell + " " * (room - width(cell) if width else bool(cell))
            lines += [*(f"\\{marker} {row}" for marker, row in zip(block, rows, strict=True)), ""]
        lines.append(f"\\{free} " + TRANSLATIONS[number].replace(" a ", "\na "))
    text = "\n".join(line for line in lines if not line.startswith("\\- "))
    return text if free != "-" else "\n".join(x for x in text.split("\n") if not x.startswith("a "))


def _mor(tag, stem, inner="", after=""):
    return (
        f'<mor type="mor"><mw><pos><c>{tag}</c></pos><stem>{stem}</stem>{inner}</mw>{after}</mor>'
    )


_CLITIC = "<mor-post><mw><pos><c>aux</c></pos><stem>be</stem></mw></mor-post>"
TALKBANK = f"""<?xml version="1.0" encoding="UTF-8"?>
<CHAT xmlns="http://www.talkbank.org/ns/talkbank" Lang="eng">
<Participants><participant id="CHI" name="Ada" role="Target_Child" age="P2Y03M10D"/>
<participant id="MOT" role="Mother"/></Participants>
<u who="CHI"><w>mine</w><t type="p"/></u>
<u who="MOT"><g><w>the</w><w>cat</w><k type="retracing with correction"/></g>
<w type="filler">um</w><w>it's{_mor("pro", "it", after=_CLITIC)}</w><pause/>
<w>gonna<replacement><w>going{_mor("part", "go", '<mk type="sfx">PROG</mk>')}</w>
<w>to{_mor("inf", "to")}</w></replacement></w><w untranscribed="unintelligible">xxx</w>
<w><shortening>be</shortening>cause{_mor("conj", "because")}</w>
<w>thé<wk type="cmp"/>café{_mor("n", "café")}</w><t type="q"/>
<a type="comments">not <w>spoken</w></a></u>
</CHAT>
"""
TALKBANK_AS_CHAT = """*CHI: mine .
*MOT: <the cat> [//] &-um it's (.) gonna [: going to] xxx (be)cause thé+café ?
%mor: pro|it~aux|be part|go-PROG inf|to conj|because n|café ?"""
