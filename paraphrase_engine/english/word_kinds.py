"""Kinds of meaning that small words carry: hedges, qualifiers, persons and relations."""

from collections.abc import Iterable

import regex

from paraphrase_engine.english.numerals import NUMBER_VALUES


def any_of(words: str) -> regex.Pattern:
    return regex.compile(rf"\b(?:{words})\b", regex.IGNORECASE)


def kinds_of(*rows: tuple[str, str]) -> list[tuple[regex.Pattern, regex.Pattern]]:
    """For `keeps_each_kind`, from each kind's marks and the words that may stand in for them."""
    return [
        (any_of(marks), any_of(f"{marks}|{stand_ins}" if stand_ins else marks))
        for marks, stand_ins in rows
    ]


def keeps_each_kind(
    source: str, rewrite: str, kinds: Iterable[tuple[regex.Pattern, regex.Pattern]]
) -> bool:
    """Each kind is (marks, accepted): where one sentence has a mark, the other must match too."""
    return not any(
        marks.search(one) and not accepted.search(other)
        for marks, accepted in kinds
        for one, other in ((source, rewrite), (rewrite, source))
    )


IMPLIED_NEGATION = any_of(r"lack\w*|insufficient|inadequate|impossible|fail(?:s|ed|ing)? to")
_AMOUNT = rf"(?= \p{{Sc}}?\d| (?:{'|'.join(NUMBER_VALUES)}|half)\b)"
# Each kind of hedge: the words that express it, and weaker ones that may stand in for them.
HEDGES = kinds_of(
    (r"(?-i:may)|^may|might|maybe|perhaps|possibly|potentially", r"could|possib\w+|potential"),
    (r"can(?:not|'t)?|could(?:n't)?|(?:un)?able to", r"may|might|\w*possib\w+|potential\w*|cant"
        r"|\w*abilit\w+|\w*capa[bc]\w+|\w*able|allow\w*|enabl\w+|lets?|help\w*|chances?|way"
        r"|opportunit\w+|manag\w+|maybe|perhaps|would|likely"),
    (r"impossible", r"can(?:not|'t)|could(?: not|n't)|unable|no way|not (?:be )?possible"),
    (r"necessarily", r"always|automatically|inevitabl[ey]|guarante\w+|may|might"),
    (r"likely|probabl[ye]", r"chances?|likelihood|probability|tends?|prone|inclined"),
    (r"unlikely|improbable", ""),
    (r"seem\w*|apparently|appear(?:s|ed)? (?:to|that)|allegedly|reportedly", r"appear\w*"),
    (r"suggest(?:s|ed)?", r"(?:indicat|impl|propos|recommend|advis|suggest)\w+|advice"),
    (r"often|usually|generally|frequently|typically|normally", r"tend\w*|common\w*|general"
        r"|regular\w*|frequent|usual|typical"),
    (r"sometimes|occasionally|at times|from time to time", "occasional"),
    (r"rarely|seldom", r"rare|hardly|infrequently"),
    (r"always", r"constant\w*|consistently|continu\w+|all the time|all times|forever"),
    (r"largely|mostly|mainly|primarily", r"most|main|chiefly|primary|large|predominant\w*"),
    (r"somewhat|slightly|partly|partially|to some (?:extent|degree)", r"a bit|a little|part"),
    (rf"almost|nearly|approximately|roughly|(?:about|around){_AMOUNT}", r"virtually|close to"),
    (rf"(?:at least|more than|over){_AMOUNT}", r"minimum|or more|exceed\w*"),
    (rf"(?:at most|less than|fewer than|under|up to){_AMOUNT}", r"maximum|or less"),
    (r"(?<!let )alone", r"own|\w+sel(?:f|ves)|single\w*|individual\w*|independent\w*|only"
        r"|sol[eio]\w*|lonel\w+|isolat\w+|unaided"),
    (r"some (?:people|of)", r"some|certain|several|a few"),
    (r"(?:I|we) (?:\w+ )?(?:think|believe|guess|suppose)|my (?:\w+ )?(?:opinion|view)",
        r"I (?:\w+ )?(?:feel|consider|find|agree|hold|convinced)|to me|for me|personally"
        r"|(?:my|our) (?:\w+ )?(?:perspective|belief|point|opinion|view|mind)|concerned"),
    (r"should(?:n't)?|ought", r"advis\w+|recommend\w+|supposed|better|best|important|needs?"),
    (r"must(?:n't)?", r"(?:ha(?:ve|s|d)) to|need\w*|necess\w+|requir\w+|essential|oblig\w+"),
)  # fmt: skip
# Checked like hedges, but these have so many good wordings that decoding need not keep them.
QUALIFIERS = kinds_of(
    (r"(?<!how )many|numerous|(?:large|great|huge) numbers?", r"lots?|plenty|numbers?|several"
        r"|vari\w+|multi\w+|countless|much|most|range|some|abundan\w+|wide\w*|often|common\w*"),
    (r"today|nowadays|these days|currently", r"now|current|present\w*|modern|contemporary"
        r"|recent\w*|th(?:is|e) (?:day|age|era|moment)"),
    (r"initially|originally|at first", r"initial|original|earl\w+|beginning|outset|start\w*"
        r"|first(?!,| of all)|once|used to"),
)  # fmt: skip
PEOPLE = [
    any_of(forms)
    for forms in (
        r"I(?!\.e)|me|my|mine|myself",
        r"we|(?-i:us)|ours?|ourselves",
        r"you|yours?|yourself|yourselves",
        r"(?:he|him|his|himself)(?!(?: or |/)(?:she|her))",
        r"(?<!\b(?:he|him|his|himself)(?: or |/))(?:she|hers?|herself)",
    )
]
# Each relation within a sentence: the words that state it, and looser ones that may stand in.
RELATIONS = kinds_of(
    (
        r"although|even though|despite|in spite of|whereas",
        r"but|though|while|whilst|yet|however|nevertheless|nonetheless|still|even|regardless"
        r"|no matter|contrast|unlike|other hand",
    ),
    (
        r"because|due to|owing to",
        r"since|as|so|for|by|from|with|thus|therefore|hence|given|thanks|why|reasons?|result\w*"
        r"|caus\w+|leads?|led|leading|mak(?:es?|ing)|made|consequen\w+|accordingly",
    ),
    (
        r"(?<!\b(?:as|even|ask\w*|check\w*|know|see|sure|verify|wonder\w*|determine) )if",
        r"when|whenever|once|whether|unless|provided|(?:as|so) long as|suppos\w+|assuming|case"
        r"|should|would|by|with|without|otherwise|who|only",
    ),
)  # fmt: skip
