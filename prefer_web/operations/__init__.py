"""Running an installation: backups, moving databases, and the status page."""
