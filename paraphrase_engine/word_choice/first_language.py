"""English for a word of the writer's first language, fitted to the sentence that it stands in."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import regex

from paraphrase_engine.corrections.spelling import near_words
from paraphrase_engine.english.inflection import word_family
from paraphrase_engine.english.spans import Span, is_overlong, plain, snap_to_words
from paraphrase_engine.english.vocabulary import frequency, in_dictionary
from paraphrase_engine.english.word_classes import is_content
from paraphrase_engine.library.keys import foreign_key
from paraphrase_engine.library.languages import is_word_of
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.library.scripts import is_in_latin_letters, language_of_script
from paraphrase_engine.phrases.answers import Answer, Foreign, Suggestion
from paraphrase_engine.phrases.edits import Selection
from paraphrase_engine.phrases.slot import Slot
from paraphrase_engine.word_choice.headwords import unlikely_tags
from paraphrase_engine.word_choice.meanings import Meaning, meanings_of, neighbours_of, wordings

if TYPE_CHECKING:
    from paraphrase_engine.word_choice.fit import Fit

MOST_SHOWN = 5
# The score is the fit, plus these times the log of the meaning's weight, the Zipf frequency
# (the model favours common words, whatever was meant) and the number of words past the first.
BY_MEANING, BY_FREQUENCY, BY_LENGTH = 1.8, -0.7, -0.5
LEAST_CHANCE, SURE = 0.03, 0.15
# In nats. A word that is English too is read as foreign only if a translation fits much better.
_CLEARLY_BETTER = 5.0
# A plain-lettered word whose every translation fits worse than this is more likely misspelt.
_HOPELESS = -15.0
_PLAUSIBLE = -6.0
# Below this the dictionary may lack the sense: more is tried, and whatever stays so is less sure.
_POOR = -9.0
# Of a word's meanings: with this much on its English twin, it is simply English.
_SAME_IN_BOTH = 0.15
_SLIPS_TRIED = 6
_WRONG_FORM = -2.5
# Where the sentence leaves the tense or number open, a second form is shown too.
_AS_GOOD = 2.0
_SHORTEST_UNPROMPTED = 6
_LETTER = regex.compile(r"[\p{L}\p{N}]")


@dataclass(frozen=True)
class _Choice:
    wording: str
    fit: float
    score: float


def english_for(
    library: Library, fit: "Fit | None", text: str, start: int, end: int, language: str
) -> Answer | None:
    """None if the selection is English. `language` is the writer's first, if it is known."""
    selection = Selection(text, snap_to_words(text, start, end))
    word = selection.span.of(text)
    if is_overlong(word) or not any(map(str.isalpha, word := plain(word))):
        return None
    by_script = language_of_script(word, language)
    is_english = by_script is None and all(map(_is_english, foreign_key(word).split()))
    if by_script is None and language and not is_in_latin_letters(language):
        return None
    slot = selection.slot
    reads = fit is not None and not slot.bare
    if is_english and not (reads and language):
        return None
    language = by_script or language or _language_that_lists(library, word)
    is_surely_foreign = by_script is not None or (not is_english and is_word_of(word, language))
    found = meanings_of(library, word, language, guess=is_surely_foreign) if language else []
    same = [each for each in found if each.lemma in word_family(slot.key)]
    if sum(each.weight for each in same) >= _SAME_IN_BOTH:
        return None
    found, reader = [each for each in found if each not in same], fit if reads else None
    choices = _ranked(library, reader, slot, found, language)
    if not (choices or is_surely_foreign):
        return None
    if choices and is_surely_foreign and choices[0].fit < _POOR:
        choices = _ranked(library, reader, slot, found + neighbours_of(library, found), language)
    if reader and by_script is None and _reads_as_english(reader, slot, choices, is_english):
        return None
    foreign = Foreign(language, has_dictionary=library.has_dictionary(language))
    suggestions = tuple(_suggestions(selection, choices))
    library_only = fit is None and not slot.bare
    return Answer(selection.span, suggestions, library_only=library_only, foreign=foreign)


def _reads_as_english(fit: "Fit", slot: Slot, choices: list[_Choice], is_english: bool) -> bool:
    """Whether the word fits as it stands ("pan"), or as a slip for another ("wich")."""
    best = choices[0].fit if choices else _PLAUSIBLE
    if is_english and (
        (" " not in slot.key and not is_content(choices[0].wording))
        or fit.of(slot, [slot.key])[slot.key] + _CLEARLY_BETTER > best
    ):
        return True
    if not slot.key.isascii():
        return False
    near = set(near_words(slot.key, 1)) - {each.wording for each in choices}
    slips = sorted(near, key=lambda word: (-frequency(word), word))[:_SLIPS_TRIED]
    # Almost any three letters are a word of some language.
    least = _PLAUSIBLE if len(slot.key) <= 3 else _HOPELESS
    return best < max([least, *fit.of(slot, slips).values()])


def _is_english(word: str) -> bool:
    """The dictionary lacks names, new words and "café"."""
    if not word.isascii():
        return frequency(word) >= 2.8
    return all(map(in_dictionary, word.split("-"))) or frequency(word) >= 4


def _language_that_lists(library: Library, word: str) -> str:
    """For a writer who has chosen none. A short word could be a slip in any of them."""
    if word.isascii() and len(word) < _SHORTEST_UNPROMPTED:
        return ""
    return next((code for code in library.languages if library.meanings(word.lower(), code)), "")


def _ranked(
    library: Library, fit: "Fit | None", slot: Slot, meanings: list[Meaning], language: str
) -> list[_Choice]:
    """The best form of each meaning. Without a sentence to read, that is the dictionary's."""
    if fit is None or not meanings:
        return [_Choice(each.lemma, 0, math.log(each.weight)) for each in meanings]
    forms = {each: wordings(library, each, slot.tail) for each in meanings}
    fits = fit.of(slot, (form for of_one in forms.values() for form, _ in of_one))
    unlikely = unlikely_tags(slot.phrase, language)
    best: dict[str, _Choice] = {}
    for meaning, of_one in forms.items():
        likely = {form for form, tag in of_one if tag not in ("", *unlikely)}
        likely = likely or {form for form, _ in of_one}
        scores = {
            form: fits[form]
            + BY_MEANING * math.log(meaning.weight * share)
            + BY_FREQUENCY * frequency(meaning.lemma)
            + BY_LENGTH * form.count(" ")
            + _WRONG_FORM * (form not in likely)
            for (form, _), share in of_one.items()
        }
        first, *others = sorted(scores, key=lambda form: -scores[form])
        for form in (first, *(f for f in others[:1] if scores[f] > scores[first] - _AS_GOOD)):
            if form not in best or scores[form] > best[form].score:
                best[form] = _Choice(form, fits[form], scores[form])
    return sorted(best.values(), key=lambda each: -each.score)


def _suggestions(selection: Selection, choices: list[_Choice]) -> Iterator[Suggestion]:
    odds = [math.exp(each.score - choices[0].score) for each in choices]
    for choice, own_odds in zip(choices[:MOST_SHOWN], odds, strict=False):
        chance = own_odds / sum(odds)
        if chance >= LEAST_CHANCE:
            edit = edit_for(selection, choice.wording, chance)
            yield replace(edit, doubtful=(chance < SURE and own_odds < 1) or choices[0].fit < _POOR)


def edit_for(selection: Selection, wording: str, score: float) -> Suggestion:
    """Capitals and spaces follow the English around the selection, and not its own language."""
    text, (start, end) = selection.text, (selection.span.start, selection.span.end)
    slot = selection.slot
    stand_in = "Word" if not slot.words_before and not slot.bare else "word"
    lead = " " * bool(_LETTER.fullmatch(text[:start][-1:]))
    gap = " " * bool(_LETTER.match(text, end))
    standing = f"{text[:start]}{lead}{stand_in}{gap}{text[end:]}"
    place = Span(start + len(lead), start + len(lead) + len(stand_in))
    edit = Selection(standing, place).edit(wording, score)
    if edit is None or edit.span.end != place.end:
        return Suggestion(wording, selection.span, lead + wording + gap, score)
    first = min(edit.span.start, start)
    words = (lead if edit.span.start >= start else "") + edit.replacement + gap
    return Suggestion(edit.text, Span(first, end), words, score)
