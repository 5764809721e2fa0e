"""The tab files of Open Multilingual Wordnet: a language's words for WordNet 3.0's senses."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from langcodes import Language, tag_is_valid

from paraphrase_engine.english.spans import is_overlong
from paraphrase_engine.errors import InputError
from paraphrase_engine.library.files import InputFile
from paraphrase_engine.library.formats.cells import cells_of
from paraphrase_engine.library.formats.reader import Reader
from paraphrase_engine.library.keys import foreign_key
from paraphrase_engine.library.languages import guess_language, language_code

# "00002098-a<TAB>spa:lemma<TAB>incapaz". Some wordnets leave the language out.
_ENTRY = re.compile(r'\s*"?(\d{8})-([nvarsxz])"? *([\t;,]) *"?(?:([\w-]+):)?([a-z]+(?::\w+)?)\b')


def is_entry(line: str) -> bool:
    return bool(_ENTRY.match(line))


def language_of(file: InputFile, lines: Sequence[str], given: str) -> str:
    """The entries are asked before the header, whose code is at times wrong."""
    entries = [entry for entry in map(_ENTRY.match, lines) if entry]
    words = [cells_of(entry.string, entry[3])[-1] for entry in entries]
    named = [name for name, _ in Counter(entry[4] for entry in entries).most_common(1)]
    headed = cells_of(lines[0], "\t")[1:2] if lines[0].startswith("#") else []
    tag = next((each for each in (*named, *headed) if each and tag_is_valid(each)), "")
    tag = given or (str(Language.get(tag).prefer_macrolanguage()) if tag else guess_language(words))
    if not tag or (code := language_code(tag, words)) == "en":
        raise InputError(f"{file.name}: say which language, other than English, this wordnet has.")
    return code


def read_omw(reader: Reader, file: InputFile) -> Iterator[tuple[str, str]]:
    """(the id of a sense, a word for it). Definitions, examples and roots are passed over."""
    for number, line in reader.lines(file):
        if not line.strip("\t;, ") or line.lstrip('"').startswith("#"):
            continue
        entry = _ENTRY.match(line)
        cells = cells_of(line, entry[3]) if entry else []
        if not entry or len(cells) < 3 or not cells[2]:
            reader.skip(file, number, "expected a sense such as 00002098-a, a type and a word")
        elif entry[5] == "lemma":
            # Chinese Open Wordnet joins a suffix with a plus sign.
            word = " ".join(cells[2].replace("_", " ").replace("+", "").split())
            if not is_overlong(word) and foreign_key(word) and word not in ("GAP!", "PSEUDOGAP!"):
                yield f"{entry[1]}-{entry[2].replace('s', 'a')}", unicodedata.normalize("NFC", word)
