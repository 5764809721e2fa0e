"""What the apps above add to an assignment's pages. Each adds its parts when it is ready."""

# Templates to include, by place.
sections: dict[str, list[str]] = {
    # Above a teacher's list of the students' work, given `assignment`.
    "assignment": [],
}
