"""Sources that can be fetched from the internet."""

from paraphrase_engine.library.builds.request import Download, Request
from paraphrase_engine.library.records import Register

_OPUS = "https://object.pouta.csc.fi/OPUS"
_TATOEBA = f"{_OPUS}-Tatoeba/v2023-04-12"
_TATOEBA_CREDIT = "The contributors of tatoeba.org; from OPUS, by Jörg Tiedemann"
_OMW = "https://raw.githubusercontent.com/omwn/omw-data/f75be19ec590da12a7a5665e361690b5badb7a25"
# Our code, the name, OMW's code, OPUS's code; then the dictionary's bytes and SHA-256.
_LANGUAGES = """
ar Arabic arb ar 310912 39a716cac040e7e8431df951576ee2d64a3ce4a558c761550a31b647a022cc2d
zh-hans Chinese cmn cmn 560761 a850d11dd39d24a972797fcbdedecd737485b74d8b4e0665008a80916520f6d0
nl Dutch nld nl 600416 bbcc9db4d9611bb2db8746acb6b05b9e9c50149edd9eb46415076e15c3932032
fr French fra fr 849205 c49931c4a84c56ecf974ff68a6b245b373176b8517acc5bdb58db8eceb4debd0
de German deu de 928182 88df94afe560db68126f117232678502a08f27a4edcf8ff5bf0793bf013ad2df
el Greek ell el 510739 c595bfb437602f7d5f50bb5f6e4f5a45f4649be761ade6908f963c13c861afa5
he Hebrew heb he 196913 851847fbe3cce02e81e0f0ea048e8e8df5db5ff6fb542b9ffc285da7fd3b8b91
hi Hindi hin hi 182206 7155e245d475c26eab4c551ccd94a6d0a9fbbf007012401a921d34005c8983d2
id Indonesian ind id 82532 7a55078c46a7d92bedcffc37c217244ec69490f9c5a4cd66e22909f06b41cabc
it Italian ita it 577667 9f0ae8cf0d7f228288b44473b4dcf34674ddbf2df2c3e584516a38bf5b8b1046
ja Japanese jpn ja 622706 5f06072c76657829ab7f874b5cf7cdf41212724c6f8a158f39c021881781a3e2
ko Korean kor ko 282097 50134a5fa559130cba7cb3fa1f14c3a67ed05cafd6fdf59e7603d4230a92571f
fa Persian fas pes 183403 2bb477e2a2a8a5ee5f748e820f22e3c6b0c80d60da1c8bce2cb0595dbaffa12c
pl Polish pol pl 412495 90b7c42cdeed3b79d2edf7bda4e368df331431e57503fbae844cd095cc8097de
pt Portuguese por pt 492367 27738976b9b55f178edb4c878ebb0ae99776d3d46afa465770131528f3ac8a0f
ru Russian rus ru 1343342 bdb2f68c2ba46ca89e131b6b3c5bd14fdbb2c2f00a9dc7cb1dd24e00f08c6751
es Spanish spa es 780170 d8c26d7c7f2e1666af5db8b04d7400e53d04b3fae42462d325b6c128a51ec8c4
tr Turkish tur tr 321808 439fc80a2bc593638b52dc8c5c28b33734225d6fbf3dd7b00b13a880f1183ede
uk Ukrainian ukr uk 162636 bd72484732f9925fac5c4db047f6f4fd97ab9412e829f4111b89967b828bec79
vi Vietnamese vie vi 176663 2f74ee9d80a96aeb44f7639a9cf39d66af69e376f0c7cb8bfa9a7efd87ddbce7
"""


def _europarl(language: str, name: str, pair: str, size: int) -> Request:
    return Request(
        f"europarl-{language}",
        download=Download(f"{_OPUS}-Europarl/v7/moses/{pair}.txt.zip", size),
        title=f"Europarl, {name} and English",
        licence="No known restrictions",
        credit="Philipp Koehn; from OPUS, by Jörg Tiedemann",
        language=language,
        register=Register.SPEECH,
    )


CATALOGUE = [
    _europarl("da", "Danish", "da-en", 202_205_151),
    _europarl("fr", "French", "en-fr", 217_699_560),
    _europarl("de", "German", "de-en", 212_512_673),
    _europarl("es", "Spanish", "en-es", 209_404_177),
    Request(
        "conceptnet",
        download=Download(
            "https://s3.amazonaws.com/conceptnet/downloads/2019/edges/"
            "conceptnet-assertions-5.7.0.csv.gz",
            sha256="accd65fe94038584295574ddc26e1500c1919c8c4532bf771811cafd0948af7e",
        ),
        title="ConceptNet 5.7",
        licence="CC BY-SA 4.0",
        credit="Robyn Speer, Joshua Chin, Catherine Havasi and the ConceptNet contributors",
    ),
]


def _openstax(name: str, title: str, at: str, megabytes: int, sha256: str) -> Request:
    """Later commits of these books may be under a non-commercial licence."""
    repository, commit = at.split("@")
    return Request(
        f"openstax-{name}",
        download=Download(
            f"https://codeload.github.com/openstax/osbooks-{repository}/zip/{commit}",
            sha256=sha256,
            members=r"/modules/\w+/index\.cnxml$",
            rough_size=megabytes * 10**6,
        ),
        title=f"OpenStax, {title}",
        licence="CC BY 4.0",
        credit="OpenStax, Rice University. Access for free at openstax.org",
        register=Register.ACADEMIC,
    )


# What a server fetches by itself, the most useful first.
EXAMPLES = [
    Request(
        "tatoeba",
        download=Download(
            f"{_TATOEBA}/mono/en.txt.gz",
            sha256="a32c5500cd76b9479859764fb78537a4b9b53fab8fa3bdc0fc04dd70f28bf29b",
        ),
        title="Tatoeba",
        licence="CC BY 2.0 FR",
        credit=_TATOEBA_CREDIT,
        register=Register.EVERYDAY,
    ),
    Request(
        "onestop",
        download=Download(
            "https://codeload.github.com/nishkalavallabhi/OneStopEnglishCorpus/zip/"
            "37f8db3945cd2f3cc0caafe45674147b224349be",
            sha256="9fe360df44c453a3a87cc5a33b497cd764194d5e45071dde3a120d2552efb67b",
            # The intermediate texts have lost their apostrophes.
            members=r"/Texts-SeparatedByReadingLevel/(?:Ele|Adv)-Txt/[^/]+\.txt$",
            rough_size=30 * 10**6,
        ),
        title="OneStopEnglish",
        licence="CC BY-SA 4.0",
        credit="Sowmya Vajjala and Ivana Lučić",
        register=Register.NEWS,
    ),
    _openstax(
        "college",
        "College Success",
        "college-success-bundle@57fdc8800dd9709f33e51e16cd7036af5f7a3619",
        52,
        "882ede342068ab33d27d34f345531783870e6a7deea7393913979c91756d14f8",
    ),
    _openstax(
        "psychology",
        "Psychology",
        "psychology@398f50856ca1df97b58cb778659212a1df572bbd",
        68,
        "191d65dac068950805a5abe00ef67bb3004ac46131d2af241bace30f2de4ca34",
    ),
    _openstax(
        "sociology",
        "Introduction to Sociology",
        "introduction-sociology@eacee91ea2cbd21d69cf26d2b0b56e87d19045d9",
        111,
        "4efa1bd4b1f70f1ef5c3d6b46316f19ed44cf6bd29f600b6832f2c83cfafdc4b",
    ),
]


def _language(code: str, name: str, omw: str, opus: str, size: str, sha256: str) -> list[Request]:
    dictionary = Request(
        f"dictionary-{code[:2]}",
        download=Download(f"{_OMW}/wns/wikt/wn-wikt-{omw}.tab", int(size), sha256),
        title=f"Wiktionary, {name}",
        licence="CC BY-SA 3.0",
        credit="Wiktionary's contributors; from Open Multilingual Wordnet, by Bond and Foster",
        language=code,
    )
    sentences = Request(
        f"tatoeba-{code[:2]}",
        download=Download(f"{_TATOEBA}/moses/{'-'.join(sorted(['en', opus]))}.txt.zip"),
        title=f"Tatoeba, {name} and English",
        licence="CC BY 2.0 FR",
        credit=_TATOEBA_CREDIT,
        language=code,
        register=Register.EVERYDAY,
        paraphrases=False,
    )
    return [dictionary, sentences]


# By first language: its dictionary, and its translated sentences.
LANGUAGES = {row[0]: _language(*row) for row in map(str.split, _LANGUAGES.strip().splitlines())}
LANGUAGES["zh-hant"] = LANGUAGES["zh-hans"]
