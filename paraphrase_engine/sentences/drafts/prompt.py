"""How a chat model is asked for a rewrite."""

import networkx as nx

from paraphrase_engine.sentences.briefs import Brief, Style

MOST_CONCEPTS = 4
_RULES = "Keep the meaning exactly. Add nothing and leave nothing out. Correct every mistake."
INSTRUCTIONS = {
    Style.SAME: f"You reword sentences in natural, everyday English. {_RULES}",
    Style.SIMPLER: f"You reword sentences with short, common words. {_RULES}",
    Style.ACADEMIC: f"You reword sentences in formal, academic English. {_RULES}",
}
_VERBS = {Style.SAME: "Reword", Style.SIMPLER: "Simplify", Style.ACADEMIC: "Make formal"}
# Each set shows that small words stay, that an order is reworded and not obeyed, and that
# mistakes are mended.
EXAMPLES = {
    Style.SAME: (
        (
            "Most people think that living in a big city is really hard today because there are "
            "a lot of cars.",
            "Most people believe that life in a large city is really difficult nowadays because "
            "there are many cars.",
        ),
        (
            "Tell me why you did not finish the report before Monday.",
            "Explain to me why you did not complete the report before Monday.",
        ),
        (
            "If we want keep healthy, we should do sport, it may also makes us more happy.",
            "If we want to stay healthy, we should play sports, which may also make us happier.",
        ),
        (
            "However, some student which live far from school often have not enough time for "
            "make their homeworks.",
            "However, some students who live a long way from school often lack the time to do "
            "their homework.",
        ),
    ),
    Style.SIMPLER: (
        (
            "Most individuals consider that residing in a major city is challenging due to the "
            "fact that there are numerous vehicles.",
            "Most people think that living in a big city is hard because there are many vehicles.",
        ),
        (
            "Inform me why you were unable to complete the report prior to Monday.",
            "Tell me why you could not finish the report before Monday.",
        ),
        (
            "However, in order to remain healthy we should to consume less sugar, it may also "
            "assists us to sleep.",
            "But to stay healthy, we should eat less sugar, which may also help us sleep.",
        ),
    ),
    Style.ACADEMIC: (
        (
            "Most people think that living in a big city is hard because there are a lot of cars.",
            "Most people consider life in a large city difficult because there are many cars.",
        ),
        (
            "Tell me why you didn't get the report done before Monday.",
            "Explain to me why you did not complete the report before Monday.",
        ),
        (
            "But if kids want keep healthy, they should eat less sugar, it may also helps them "
            "get better grades.",
            "However, if children wish to remain healthy, they should consume less sugar, which "
            "may also help them achieve higher grades.",
        ),
    ),
}


def _hints(brief: Brief) -> str:
    found = brief.concepts or nx.DiGraph()
    rows = [
        f"{word}: {', '.join(near)}"
        for word, hop in found.nodes(data="hop")
        if hop == 0 and (near := list(found.successors(word))[:MOST_CONCEPTS])
    ]
    hints = [f"Words that may help, only where they fit: {'; '.join(rows)}."] if rows else []
    if terms := [term for term in brief.protected if term.lower() in brief.sentence.lower()]:
        hints.append(f"Keep these as they are: {'; '.join(terms)}.")
    return "".join(f"{hint}\n" for hint in hints)


def chat(brief: Brief) -> list[dict[str, str]]:
    """The messages. Any concepts and protected terms are named before the sentence."""
    verb = _VERBS[brief.style]
    messages = [{"role": "system", "content": INSTRUCTIONS[brief.style]}]
    for source, answer in EXAMPLES[brief.style]:
        messages.append({"role": "user", "content": f"{verb}: {source}"})
        messages.append({"role": "assistant", "content": answer})
    return [*messages, {"role": "user", "content": f"{_hints(brief)}{verb}: {brief.sentence}"}]
