"""The formats that `annotate` can write back. Nothing else needs to import them."""

from collections.abc import Callable

from wordkind.formats.chat import writer as chat
from wordkind.formats.conllu import writer as conllu
from wordkind.formats.elan import writer as elan
from wordkind.formats.flex import writer as flex
from wordkind.formats.job import Job
from wordkind.formats.registry import FORMATS, UNLABELLED_TABLE, WORD_LIST, Format
from wordkind.formats.table import writer as table
from wordkind.formats.text.labelled import without_labels
from wordkind.formats.text.reader import without_lone_tags
from wordkind.formats.text.usfm import scripture
from wordkind.formats.text.verses import without_numbers
from wordkind.formats.text.writer import as_conllu
from wordkind.formats.toolbox import writer as toolbox
from wordkind.formats.writing import Original, Suggestions

WRITERS: dict[Format, Callable[[Original, Suggestions, Job], bytes]] = {
    FORMATS["chat"]: chat.write,
    FORMATS["conllu"]: conllu.write,
    FORMATS["elan"]: elan.write,
    FORMATS["flex"]: flex.write,
    FORMATS["toolbox"]: toolbox.write,
    FORMATS["columns"]: table.write_columns,
    FORMATS["table"]: table.write,
    UNLABELLED_TABLE: table.write,
    WORD_LIST: table.write,
    FORMATS["text"]: as_conllu(without_lone_tags),
    FORMATS["lines"]: as_conllu(without_lone_tags),
    FORMATS["labelled"]: as_conllu(without_labels),
    FORMATS["verses"]: as_conllu(lambda text: without_lone_tags(without_numbers(text))),
    FORMATS["usfm"]: as_conllu(scripture),
    FORMATS["tokenized"]: as_conllu(exact=True),
}
