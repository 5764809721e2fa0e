RULES = [
    ({"admin"}, "status"),
]
