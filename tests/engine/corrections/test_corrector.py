from dataclasses import replace
from itertools import count

import pytest
import regex
import torch
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from transformers import AutoModelForCausalLM

from paraphrase_engine.corrections import corrector as module
from paraphrase_engine.corrections import redrafter as redrafting
from paraphrase_engine.corrections.answers import corrected
from paraphrase_engine.corrections.edits import Edit, Source
from paraphrase_engine.corrections.models import load_corrector, load_redrafter
from paraphrase_engine.corrections.server_opinion import server_opinions
from paraphrase_engine.corrections.weights import Weights
from paraphrase_engine.english.spans import shared_start
from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.catalogue import PINNED
from paraphrase_engine.inference.chat_server import ChatServer
from paraphrase_engine.inference.devices import Backend, cpu_backend
from paraphrase_engine.inference.snapshots import snapshots_of, whole_snapshot
from paraphrase_engine.library.lookup import Library
from tests.support.corrections import MENDED, MISTAKEN
from tests.support.mock_chat_server import completion
from tests.support.pretend_card import CARD, PretendCard
from tests.support.rewriting import SENTENCE, tiny_models, tiny_tokenizer

LIBRARY = Library([])


def load(backend):
    models = tiny_models()
    folders = {
        "reader": models["PREFER_PHRASE_GAP_FILLER_MODEL"],
        "backbone": models["PREFER_BACKBONE_MODEL"],
    }
    return load_corrector(snapshots_of(folders), backend, models["PREFER_CORRECTION_WEIGHTS"])


@pytest.fixture(scope="module")
def both():
    return load(cpu_backend())


@pytest.fixture(scope="module")
def quick(both):
    return replace(both, redrafter=None)


def row(corrector, marked):
    start, text = marked.index("["), regex.sub(r"[\[\]]", "", marked)
    found = corrector.at(text, start, marked.index("]") - 1, LIBRARY)
    return found and (found.span.of(text), found.replacement)


def test_an_essay_is_mended_but_for_what_the_screen_stops(both):
    text = "𠮷\n\n" + "  ".join([*MENDED, SENTENCE]).replace("dog help ", "dog\u00a0help ")
    found = both.check_text(text, LIBRARY)
    assert [(each.span.of(text), each.replacement, each.kind) for each in found] == [
        ("help", "helps", "agreement"),
        ("childrens", "children", "form"),
        ("discuss about", "discuss", "preposition"),
        ("Becaus", "Because", "spelling"),
    ]
    assert "colour" in corrected(text, found)


def test_both_passes_keep_to_their_device():
    tiny_models()
    with PretendCard():
        found = load(Backend(CARD, "float32")).check_text(MISTAKEN, LIBRARY)
    assert corrected(MISTAKEN, found) == SENTENCE


def test_the_quick_pass_needs_no_backbone(quick):
    text = "It is an importent enviroment for Enviroment Ltd."
    found = quick.check_text(text, LIBRARY)
    assert corrected(text, found) == "It is an important environment for Enviroment Ltd."
    assert len(quick.check_text(text, LIBRARY, protected=["importent"])) == 1


def test_a_sentence_with_no_sure_mistake_keeps_its_words(both, monkeypatch):
    monkeypatch.setattr(module, "FIRST_IN_A_SENTENCE", 1)
    assert both.check_text(MISTAKEN, LIBRARY) == []
    assert row(both, "The big dog [help] many childrens.") == ("help", "helps")


def test_every_sentence_gets_one_answer(both):
    too_long = "It is importent " + "and it is so " * 45
    sentences = ["", "Los estudiantes no tienen mucho tiempo.", too_long, MISTAKEN, MISTAKEN]
    found = sorted(both.check(sentences, LIBRARY))
    assert [(number, len(each)) for number, each in found] == list(enumerate([0, 0, 1, 2, 2]))


@pytest.mark.parametrize("steps", [0, 1])
def test_the_work_stops_between_steps_and_spoils_nothing(both, steps):
    asked = count()
    assert not list(both.check([MISTAKEN], LIBRARY, wanted=lambda: next(asked) < steps))
    assert corrected(MISTAKEN, both.check_text(MISTAKEN, LIBRARY)) == SENTENCE


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("We [discuss about] the problem.", ("discuss about", "discuss")),
        ("We [discuss] about the problem.", ("discuss about", "discuss")),
        ("We discuss [about] the problem.", ("discuss about", "discuss")),
        ("It is so. The big [dog help many] childrens.", ("dog help many", "dog helps many")),
        ("The big dog [help many childrens].", ("help many childrens", "helps many children")),
        ("The [big] dog help many childrens.", None),
        ("Becaus [I like] the colour.", None),
        ("[importent]", ("importent", "important")),
        ("[the big dog]", None),
    ],
)
def test_a_selection_gets_one_row_for_the_mistakes_that_it_holds_or_touches(both, marked, expected):
    assert row(both, marked) == expected


def test_the_backbone_is_not_asked_about_what_looks_right(both, monkeypatch):
    monkeypatch.setattr(module, "LEAST_DOUBT", 0)
    assert not both.doubts(MISTAKEN, 12, 16)
    assert row(both, "The big dog [help] many childrens.") is None


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(st.lists(st.sampled_from([*"ab1 .,'\"(\n𠮷½ﬁ…\u200b\u0301", " teh", " <mask>", " an"])))
def test_odd_text_is_no_trouble(quick, pieces):
    text = "".join(pieces)
    assert all(each.span.of(text).strip() for each in quick.check_text(text, LIBRARY))
    quick.at(f"{text} wrod", len(text) + 1, len(text) + 5, LIBRARY)


def test_guessing_ahead_in_a_batch_writes_what_plain_decoding_does(monkeypatch):
    # Room for only some of the sentences at a time.
    monkeypatch.setattr(redrafting, "CAPACITY", 520)
    snapshot, tokenizer = whole_snapshot(tiny_models()["PREFER_BACKBONE_MODEL"]), tiny_tokenizer()
    redrafter = load_redrafter(snapshot, Backend(torch.device("cpu"), "float32"))
    model, sentences = (
        AutoModelForCausalLM.from_pretrained(snapshot.folder),
        [*MENDED, SENTENCE] * 2,
    )
    found = dict(redrafter.redraft(map(redrafting.Brief, sentences)))
    for number, sentence in enumerate(sentences):
        prompt = tokenizer.apply_chat_template(
            redrafting.chat(sentence), add_generation_prompt=True, return_tensors="pt"
        )["input_ids"]
        written = model.generate(prompt, max_new_tokens=30, eos_token_id=tokenizer.eos_token_id)
        assert found[number].tokens == written[0, prompt.shape[1] :].tolist()


def test_a_doubt_steers_the_backbone_off_a_word_only_if_it_outweighs_the_copy(both):
    briefs = [redrafting.Brief(SENTENCE, ((SENTENCE.index("dog"), nats),)) for nats in (0.5, 99)]
    found = dict(both.redrafter.redraft(briefs))
    assert found[0].tokens == found[0].source
    assert shared_start(*(list(map(str, each)) for each in (found[1].tokens, found[1].source))) == 2


def test_the_backbones_margin_is_for_the_edit_that_it_made_and_against_others(both):
    ((_, opinion),) = module.opinions(both.redrafter, both._detector, [Source.of(MISTAKEN)])
    made, copied, _ = opinion.likelihoods(Edit(3, 4, "helps"))
    assert made > -0.5 > copied
    other, copied, _ = opinion.likelihoods(Edit(4, 5, "much"))
    assert copied > -0.5 > other


def test_the_shipped_weights_are_for_the_default_model_and_refuse_another(tmp_path):
    weights = Weights.load().checked(PINNED["FacebookAI/roberta-base"].digest)
    with pytest.raises(InputError, match="another gap filler"):
        weights.checked("0" * 64)
    (path := tmp_path / "weights").write_bytes(b"broken")
    with pytest.raises(InputError, match="missing or damaged"):
        Weights.load(path)


def test_a_servers_redraft_passes_the_same_checks_and_the_backbone_takes_the_rest(
    both, mock_chat_server
):
    replies = {
        "Correct: She go to the theatre.": completion("She goes to the theater."),
        f"Correct: {MISTAKEN}": 500,
    }
    mock_chat_server.reply = replies.get
    corrector = replace(both, server=ChatServer(mock_chat_server.url, "ours"))
    text = f"{MISTAKEN} She go to the theatre."
    mended = corrected(text, corrector.check_text(text, LIBRARY))
    assert mended == f"{MENDED[MISTAKEN]} She goes to the theatre."


def test_a_servers_margin_is_read_where_the_edit_and_the_copy_part(mock_chat_server):
    rivals = {" helps": {" help": -3, " he": -5}, " many": {" much": -4}}
    mock_chat_server.reply = lambda text: completion("The café’s dog helps many children.", rivals)
    sources = [Source.of("The café’s dog help many childrens.")]
    ((_, opinion),) = server_opinions(ChatServer(mock_chat_server.url, "ours"), sources, lambda: 1)
    helps, children = opinion.edits
    assert opinion.likelihoods(helps) == (-0.1, -3, -0.1)
    assert opinion.likelihoods(Edit(helps.stop, helps.stop + 1, "much"))[:2] == (-4, -0.1)
    assert opinion.likelihoods(children)[0] == -0.1
