"""Mail and news: what the sender wrote, without headers, quotations, signature or attachments."""

import email
import re
from collections.abc import Iterator
from email.message import Message

from wordkind.corpus.account import Origin
from wordkind.errors import option
from wordkind.formats.job import Job
from wordkind.formats.passages import Passage
from wordkind.formats.text.reader import PROSE
from wordkind.sources.documents import Document, UnreadableError

_HEADERS = re.compile(r"(?:[!-9;-~]+:.*(?:\n[ \t].*)*(?:\n|\Z))+")
_KNOWN_HEADER = re.compile(
    r"^(from|to|subject|date|message-id|newsgroups|path|received|return-path|xref):",
    re.MULTILINE | re.IGNORECASE,
)
_MIME = re.compile(
    r"^content-(type: *(?!text/plain|text\b(?!/))\w|transfer-encoding: *(base64|quoted))",
    re.MULTILINE | re.IGNORECASE,
)
_SIGNATURE = re.compile(r"\n(-- \n|--\n(?=(.*\n){0,12}\s*\Z))")
_FORWARDED = re.compile(r"\n *-+ ?Original Message ?-+")
_SHELL_ARCHIVE = re.compile(r"\nX.*")
_UNWANTED = re.compile(
    r"\n(?:"
    r"(?P<quoted>[ \t]*(?:[A-Za-z]{0,4}>|[|}]|[:#] ).*"
    r"|(?:In (?:article )?<|On [^\d\n]*+\d).*\n.*(?:writes|wrote): *$"
    r"|In (?:article )?<.*|.*(?:writes|wrote) ?: *$)"
    r"|(?P<encoded>M[ -`]{60}.?$|\S{60,}$(?<=[A-Za-z0-9+/=!-`]{60})"
    r"|begin [0-7]{3} .*|-----(?:BEGIN|END) PGP .*)"
    r")",
    re.MULTILINE,
)
_REASONS = {"quoted": "quoted lines", "encoded": "lines of encoded data"}


def recognise(sample: str) -> bool:
    """Whether the text begins with the headers of a message."""
    headers = _HEADERS.match(sample)
    return headers is not None and len(set(_KNOWN_HEADER.findall(headers[0]))) >= 2


def read(document: Document, job: Job) -> Iterator[Passage]:
    """Read one message."""
    name, text, account = document.name, document.text(), job.account
    if not (headers := _HEADERS.match(text)):
        raise UnreadableError(
            "files that are not what their names say",
            f"{name} is not mail: it does not begin with headers. If it is plain text, add "
            f"{option('input_format', 'text')}.",
        )
    line = headers[0].count("\n")
    account.omit("header lines", name, 1, line)
    if _MIME.search(headers[0]):
        # Line numbers now count in the decoded text.
        body = "\n\n".join(_plain_parts(email.message_from_string(text), name, job))
    else:
        body = text[headers.end() :]
    body = f"\n{body}\n"

    for ending, what in ((_FORWARDED, "quoted lines"), (_SIGNATURE, "signature lines")):
        if found := ending.search(body):
            body, tail = body[: found.start() + 1], body[found.start() + 1 :].rstrip()
            account.omit(what, name, line + body.count("\n"), tail.count("\n") + 1)
    if "s/^X//" in body:
        body, packed = _SHELL_ARCHIVE.subn("\n", body)
        account.omit(_REASONS["encoded"], name, 0, packed)
    first: dict[str, int] = {}
    amounts = dict.fromkeys(_REASONS, 0)

    def remove(found: re.Match[str]) -> str:
        kind = str(found.lastgroup)
        if kind not in first:
            first[kind] = line + body.count("\n", 0, found.start() + 1)
        amounts[kind] += found[0].count("\n")
        return "\n" * found[0].count("\n")

    cleaned = _UNWANTED.sub(remove, body)
    for kind, at in first.items():
        account.omit(_REASONS[kind], name, at, amounts[kind])
    yield Passage.of_text(PROSE, Origin(name), cleaned, "", line=job.place(line))


def _plain_parts(message: Message, name: str, job: Job) -> Iterator[str]:
    for part in message.walk():
        payload = part.get_payload()
        if not isinstance(payload, str):
            continue
        if part.get_content_type() != "text/plain" or part.get_filename():
            job.account.omit("attachments and HTML parts", name)
        elif str(part["content-transfer-encoding"]).strip().lower().startswith(("base64", "quot")):
            data = part.get_payload(decode=True)
            assert isinstance(data, bytes)
            try:
                yield data.decode(part.get_content_charset("utf-8")).replace("\r\n", "\n")
            except (LookupError, UnicodeError):
                job.account.omit("parts that are not in the encoding they declare", name)
        else:
            yield payload
