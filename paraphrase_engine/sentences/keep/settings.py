"""What a KEEP model is, and how it is trained. The defaults are the paper's (section 4.2)."""

from dataclasses import dataclass, replace

# Table 3 of the paper.
ABLATIONS: dict[str, dict] = {
    "two-hop": {"two_hop": 0},
    "knowledge": {"one_hop": 0, "two_hop": 0, "gate": False},
    "gate": {"gate": False},
}


@dataclass(frozen=True)
class ModelSettings:
    backbone: str = "lstm"
    # Of a pretrained backbone's weights. Files of format 1 lack it.
    backbone_digest: str = ""
    width: int = 128
    graph_layers: int = 2
    one_hop: int = 4
    two_hop: int = 2
    gate: bool = True
    dropout: float = 0.1
    relations: tuple[str, ...] = ()
    words: tuple[str, ...] = ()

    def without(self, part: str | None) -> "ModelSettings":
        return replace(self, **ABLATIONS[part]) if part else self


@dataclass(frozen=True)
class TrainingSettings:
    epochs: int = 10
    batch_size: int = 32
    learning_rate: float = 0.001
    seed: int = 1


# The shipped layers. They learn from few sentences, so they are narrow and stop early.
PRETRAINED_MODEL = ModelSettings(width=64, one_hop=8, two_hop=2, dropout=0.2)
PRETRAINED_TRAINING = TrainingSettings(epochs=2, batch_size=4, learning_rate=0.003)
