# Imported here so that every shared task binds to this app.
from prefer_web.celery import app as celery_app

__all__ = ["celery_app"]
