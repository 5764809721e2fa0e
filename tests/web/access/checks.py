RULES = [
    ({"student"}, "submit watch ignore forget_ignored second_look"),
]
