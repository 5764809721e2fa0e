"""English's closed classes of words."""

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
