import pytest

from paraphrase_engine.errors import InputError
from paraphrase_engine.library.dictionary import sense_translations
from tests.support.library import add_source, sense

TAB_FILE = """# A wordnet\tarn\thttp://example.org/\tCC BY
00000001-n\tarb:lemma\tمَقْعَد
00000001-n\tarb:def\t0\tشيء للجلوس
00000001-n\tarb:lemma:root\tقعد
00000002-s\tarb:lemma\tكبير_جدا
"""


def test_a_wordnets_tab_file(load):
    library = load(TAB_FILE)
    assert library.languages == ["ar"]
    assert library.sense_words("00000001-n", "ar") == ["مَقْعَد"]
    assert library.sense_words("00000002-a", "ar") == ["كبير جدا"]
    assert library.meanings("مقعد", "ar") == {"new": {"00000001-n": 1}}
    assert (library.has_dictionary("ar"), library.has_dictionary("es")) == (True, False)


def test_a_tab_file_may_name_its_language_only_in_its_header_or_not_at_all(load):
    entry = "00000001-n\tlemma\tbanco\n"
    assert load(f"# A wordnet\tspa\t-\tCC BY\n{entry}").languages == ["es"]
    assert load(entry, language="pt").languages == ["pt"]
    with pytest.raises(InputError, match="say which language"):
        load("00000001-n\teng:lemma\tbench\n")


def test_a_translation_follows_the_sense(store):
    propose = sense("verb", "propose", count=30, definition="make a proposal", id="00000001-v")
    indicate = sense("verb", "indicate", count=25, definition="imply", id="00000002-v")
    evoke = sense("verb", "evoke", count=2, definition="call to mind", id="00000003-v")
    add_source(store, "wordnet", senses={"suggest": [propose, indicate, evoke]})
    add_source(
        store,
        "chinese",
        translations={"zh-hans": {"suggest": ["建议", "表明"]}},
        meanings={
            "建议": {"to propose": 1, "to suggest": 1},
            "表明": {"to indicate": 1, "to suggest": 1},
        },
        language="zh-hans",
    )
    add_source(store, "spanish", sense_words={indicate.id: ["indicar"]}, language="es")

    def translated(language):
        senses = (propose, indicate, evoke)
        return [sense_translations(store.current(), "suggest", each, language) for each in senses]

    assert translated("zh-hans") == [["建议"], ["表明"], []]
    assert translated("es") == [[], ["indicar"], []]
