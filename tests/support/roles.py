"""The people of `school`, in the groups that the access rules name."""

SITTERS = {"prefer arm", "thesaurus arm", "link arm"}
TEACHERS = {"admin", "teacher", "other teacher"}
NOT_SITTING = TEACHERS | {"student", "outsider", "rater", "other rater"}
SIGNED_IN = NOT_SITTING | SITTERS
EVERYONE = SIGNED_IN | {"signed out"}
