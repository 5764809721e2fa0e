"""A learner's mistakes: edits are proposed, screened, gated, and then placed and explained."""
