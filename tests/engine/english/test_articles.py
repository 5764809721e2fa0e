import pytest

from paraphrase_engine.english.articles import article_for

EXAMPLES = """
    an hour, an honest, an umbrella, an unusual, an unimportant, an unidentified, an utter,
    an urban, an 8-hour, an 11, an 11th, an 18,000, an 1800s, an x-ray, an élite, a house, a useful,
    a unique, a university, a usual, a european, a one-time, a unanimous, a utility, a 100, a 110,
    an MP3, an mp3, an FBI, an MSc, an NGO, an IELTS, an F, an S-shaped, an e-mail, an HTML, a UN,
    a U.S., a U-turn, a UCLA, a UNESCO, a NASA, a FIFA, a PhD, a TV, a Mr, a FUN, an UGLY, a 好"""


@pytest.mark.parametrize("phrase", " ".join(EXAMPLES.split()).split(", "))
def test_the_article_follows_the_sound(phrase):
    article, word = phrase.split()
    assert article_for(word) == article
