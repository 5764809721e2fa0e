"""What Prefer and a platform say to each other. Nothing here knows of classes or marks."""
