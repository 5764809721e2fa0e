"""The models that Prefer uses by default, each pinned to the revision that it was measured with."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Pin:
    revision: str
    # SHA-256 of model.safetensors.
    digest: str
    maker: str
    licence: str
    files: tuple[str, ...] = ("tokenizer.json",)


_CHAT_FILES = ("tokenizer.json", "tokenizer_config.json")

PINNED = {
    "FacebookAI/roberta-base": Pin(
        "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
        "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81",
        "Facebook AI",
        "MIT",
    ),
    "cross-encoder/nli-deberta-v3-xsmall": Pin(
        "a150876415327c80daeff35ca6f68f5ed8cf5c24",
        "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9",
        "Sentence Transformers",
        "Apache 2.0",
    ),
    "sentence-transformers/all-MiniLM-L6-v2": Pin(
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
        "Sentence Transformers",
        "Apache 2.0",
    ),
    "cross-encoder/nli-deberta-v3-base": Pin(
        "6c749ce3425cd33b46d187e45b92bbf96ee12ec7",
        "d8148c6d49e0a7925134294c56326c71fe0ab1dc390e37355e00c7efbb488afa",
        "Sentence Transformers",
        "Apache 2.0",
    ),
    "HuggingFaceTB/SmolLM2-1.7B-Instruct": Pin(
        "31b70e2e869a7173562077fd711b654946d38674",
        "f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8",
        "Hugging Face",
        "Apache 2.0",
        _CHAT_FILES,
    ),
    # The rest serve only `evaluate`.
    "facebook/bart-large-mnli": Pin(
        "d7645e127eaf1aefc7862fd59a17a5aa8558b8ce",
        "cfbb687dbbd9df99fe865e1860350a22aebac4d26ee4bcb50217f1df606a018e",
        "Facebook AI",
        "MIT",
    ),
    "HuggingFaceTB/SmolLM2-360M-Instruct": Pin(
        "a10cc1512eabd3dde888204e902eca88bddb4951",
        "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e",
        "Hugging Face",
        "Apache 2.0",
        _CHAT_FILES,
    ),
    "google-bert/bert-base-uncased": Pin(
        "86b5e0934494bd15c9632b12f734a8a67f723594",
        "68d45e234eb4a928074dfd868cead0219ab85354cc53d20e772753c6bb9169d3",
        "Google",
        "Apache 2.0",
    ),
}
