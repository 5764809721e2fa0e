"""The processes: their supervisor, the web server, the broker, and asking a worker."""
