"""How answers get their scores: raters, the changes that they judge, and their ratings."""
