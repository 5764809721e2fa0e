from prefer_web.studies.models.comparisons import Candidate, Comparison, ComparisonPhrase, Verdict
from prefer_web.studies.models.design import Arm, ExportRecord, Paragraph, Phase, Study, Tool
from prefer_web.studies.models.fingerprints import Fingerprint
from prefer_web.studies.models.panels import Panel, Rater
from prefer_web.studies.models.participation import (
    Answer,
    Attempt,
    Consent,
    ExtraTime,
    Participant,
    Rating,
    Reopening,
    ToolUse,
)

__all__ = [
    "Answer",
    "Arm",
    "Attempt",
    "Candidate",
    "Comparison",
    "ComparisonPhrase",
    "Consent",
    "ExportRecord",
    "ExtraTime",
    "Fingerprint",
    "Panel",
    "Paragraph",
    "Participant",
    "Phase",
    "Rater",
    "Rating",
    "Reopening",
    "Study",
    "Tool",
    "ToolUse",
    "Verdict",
]
