from prefer_web.studies.models.comparisons import Candidate, Comparison, ComparisonPhrase, Verdict
from prefer_web.studies.models.design import (
    EXTRAS,
    Arm,
    ExportRecord,
    Paragraph,
    Period,
    Phase,
    Study,
    StudyClass,
    Tool,
)
from prefer_web.studies.models.doses import Dose, Tally
from prefer_web.studies.models.fingerprints import Fingerprint
from prefer_web.studies.models.jobs import ExtraJob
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
    "EXTRAS",
    "Answer",
    "Arm",
    "Attempt",
    "Candidate",
    "Comparison",
    "ComparisonPhrase",
    "Consent",
    "Dose",
    "ExportRecord",
    "ExtraJob",
    "ExtraTime",
    "Fingerprint",
    "Panel",
    "Paragraph",
    "Participant",
    "Period",
    "Phase",
    "Rater",
    "Rating",
    "Reopening",
    "Study",
    "StudyClass",
    "Tally",
    "Tool",
    "ToolUse",
    "Verdict",
]
