"""The checks of meaning and wording that a draft must pass before anyone sees it."""
