"""Linking words, grouped by the job that they do."""

from paraphrase_engine.english.word_classes import word_set

# Each line holds words that do one job in one kind of construction.
_JOBS = """
however, nevertheless, nonetheless, still, yet, but, though, even so, all the same, that said
however, but, yet, in contrast, by contrast, on the other hand, on the contrary, conversely
instead, rather, alternatively, on the contrary
although, though, even though, while, whilst, whereas, even if, even when, even while
but, yet, though, although, whereas, while
despite, in spite of, regardless of, notwithstanding, even with
because, since, as, given that, seeing that, now that, for, considering
because of, due to, owing to, thanks to, as a result of, on account of, through, from, for, given
so, therefore, thus, hence, consequently, as a result, accordingly, for this reason, then, thereby
so, so that, in order that, such that
in order to, so as to, to
also, besides, moreover, furthermore, in addition, additionally, further, plus, and, what is more
also, too, as well, likewise, similarly, even, in the same way
and, as well as, along with, plus, together with, in addition to, besides, with, apart from
for example, for instance, as an example, to illustrate, say
such as, like, including, for example, for instance
in other words, that is, that is to say, namely, simply put, put simply, basically, so, essentially
in conclusion, to conclude, to sum up, in summary, in short, overall, all in all, finally
finally, lastly, eventually, in the end, at last, ultimately
finally, lastly, last but not least, last of all
in fact, actually, indeed, in reality, really, as a matter of fact, in truth
if, provided, provided that, as long as, so long as, when, whenever, in case, assuming, should
if, whether, whether or not
when, while, whilst, as, once, whenever, as soon as
after, once, following, when, upon, since
before, prior to, until, till, ahead of
unless, except if, except when
or, or else, otherwise
instead of, rather than, in place of, as opposed to
"""
_GROUPS = [frozenset(line.split(", ")) for line in _JOBS.strip().splitlines()]
LINKS = frozenset().union(*_GROUPS)
# These are more often prepositions, verbs or plain adverbs, with paraphrases of other kinds.
_ALSO_OTHER_WORDS = word_set(
    """as by for from to with through upon like so even still too say really rather further then
    given provided considering assuming should following including overall once yet"""
)
NEED_A_COMPLEMENT = frozenset({"such as", "like", "including", "although", "whereas", "while"})
NO_COMMA_AFTER = word_set("and but so")


def only_links(key: str) -> bool:
    return key in LINKS and key not in _ALSO_OTHER_WORDS


def same_job(key: str) -> frozenset[str]:
    return frozenset().union(*(group for group in _GROUPS if key in group))


def sentence_links_like(key: str) -> frozenset[str]:
    """The words that can tie a sentence to the one before as `key` does; none if it does not."""
    if key in NEED_A_COMPLEMENT:
        return frozenset()
    awkward = NEED_A_COMPLEMENT | NO_COMMA_AFTER | {"though", "even", "say"}
    return same_job(key) - (awkward - {key})
