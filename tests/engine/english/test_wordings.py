import pytest

from paraphrase_engine.english.offensive import is_offensive
from paraphrase_engine.english.spans import phrase_key
from paraphrase_engine.english.wordings import SECTIONS, lines_of


@pytest.mark.parametrize("section", SECTIONS)
def test_every_line_of_the_thesaurus_is_well_formed(section):
    lines = lines_of(section)
    assert len(set(lines)) == len(lines) > 0
    for line in lines:
        members = line.replace(" > ", ", ").split(", ")
        assert len(set(members)) == len(members) > 1, line
        assert not all(each.startswith("*") for each in members), line
        assert len({" ~ " in each for each in members}) == 1, line
        keys = [each.removeprefix("*").replace(" ~ ", " ") for each in members]
        assert all(key == phrase_key(key) and not is_offensive(key) for key in keys), line
