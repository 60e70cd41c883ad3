"""Where an API process starts. gunicorn imports this once gevent has patched the process."""

from flask import Flask

from rummy_service import settings
from rummy_service.http.app import create_app
from rummy_service.http.observing import add_request_id
from rummy_service.launch import logs


def application() -> Flask:
    environ = settings.environment()
    logs.configure(settings.log_level(environ)).addFilter(add_request_id)
    return create_app(settings.Settings.read(environ))
