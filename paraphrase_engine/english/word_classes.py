"""Lists of English words, by the part that they play."""

from typing import Literal

PartOfSpeech = Literal["noun", "verb", "adjective", "adverb"]


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


ARTICLES = word_set("a an the")
POSSESSIVES = word_set("my your his her its our their")
DETERMINERS = (
    ARTICLES | POSSESSIVES | word_set("this that these those some any each every no another such")
)
OBJECT_PRONOUNS = word_set("me you him her it us them")
PRONOUNS = OBJECT_PRONOUNS | word_set(
    """i he she we they mine yours hers ours theirs myself yourself himself herself itself
    ourselves yourselves themselves"""
)
INDEFINITE_PRONOUNS = word_set("anybody anyone everybody everyone nobody somebody someone")
MOVABLE_PARTICLES = word_set("up down out off away back apart aside")
PARTICLES = MOVABLE_PARTICLES | word_set("on in over around about through along")
PREPOSITIONS = word_set(
    """about above across after against along among around as at before behind below between beyond
    by despite during for from in into of off on onto over per through throughout to toward towards
    under until upon via with within without"""
)
# The prepositions that a verb, noun or adjective can call for, with little meaning of their own.
GOVERNED = word_set("about against as at by for from in into of on over to toward upon with")
CONJUNCTIONS = word_set(
    """and or but nor so because although though while whereas if unless whether since than when
    where which who whom whose what how why"""
)
MODALS = word_set("can could may might must shall should will would")
BE = word_set("be am is are was were been being")
AUXILIARIES = BE | word_set("have has had having do does did")
NEGATIONS = word_set(
    "no not never none nothing nobody nowhere neither nor cannot without hardly barely scarcely"
)
NUMBERS = word_set(
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
    hundred hundreds thousand thousands million millions billion billions dozen dozens half twice
    second third fourth fifth sixth seventh eighth ninth tenth"""
)
FUNCTION_WORDS = (
    DETERMINERS
    | PRONOUNS
    | PREPOSITIONS
    | CONJUNCTIONS
    | MODALS
    | AUXILIARIES
    | word_set("not there up out")
)
# Whom each personal word speaks of. "it" is left out: it often stands for nothing.
PERSONS = {
    word: words.split()[0]
    for words in (
        "i me my mine myself",
        "we us our ours ourselves",
        "you your yours yourself yourselves",
        "he him his himself",
        "she her hers herself",
        "they them their theirs themselves",
    )
    for word in words.split()
}
# Wider than FUNCTION_WORDS. KEEP's trained layers expect this very list.
STOP_WORDS = word_set(
    """
    a about above across after again against all along also although am among an and another any
    are around as at be because been before being below between both but by can cannot could did do
    does doing down during each either even ever every for from had has have having he her here
    hers herself him himself his how however i if in into is it its itself just many may me might
    mine more most much must my myself neither no nor not of off on once one only onto or other
    others our ours ourselves out over own per s shall she should since so some such than that the
    their theirs them themselves then there these they this those though through to too toward
    towards under unless until up upon us very via was we were what whatever when whenever where
    whereas whether which while who whom whose why will with within without would yet you your
    yours yourself yourselves
    """
)
SHORT_WORDS = word_set(
    "a i am an as at be by do go he if in is it me my no of on or so to up us we"
)
# lemminflect gives "informations" and its like, the very mistake that learners make.
UNCOUNTABLE = word_set(
    """advice aid assistance baggage clothing data equipment evidence expertise feedback fun
    furniture garbage guidance happiness health help homework housework humanity information
    knowledge luggage luck machinery mankind money music news progress research scenery software
    stuff traffic vocabulary wealth weather"""
)
# Nouns that a letter can follow as their name: "vitamin A".
LETTERED_NOUNS = word_set(
    """appendix annex block building category choice class column company country exhibit factor
    figure gate grade group hepatitis item letter level model option part person plan point room row
    sample school section side size student table team type unit version vitamin"""
)
# Their full stop never ends a sentence.
RUN_ON_ABBREVIATIONS = word_set("approx cf ch e.g eq eqs figs i.e pp viz vol vs")


def is_content(word: str) -> bool:
    return word.split("'")[0] not in STOP_WORDS and not word.endswith("n't")


def takes_a_possessive(word: str) -> bool:
    """The "'s" of "it's", "that's" and "let's" is none."""
    return is_content(word) and word not in ("let", "here")
