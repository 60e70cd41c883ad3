"""Where an API process starts. gunicorn imports this once gevent has patched the process."""

from flask import Flask, Response, request

from rummy_service import settings
from rummy_service.http.app import create_app
from rummy_service.http.observing import add_request_id
from rummy_service.launch import logs


def application() -> Flask:
    environ = settings.environment()
    logs.configure(settings.log_level(environ)).addFilter(add_request_id)
    app = create_app(settings.Settings.read(environ))
    app.after_request(_cork_unless_streamed)
    return app


def _cork_unless_streamed(response: Response) -> Response:
    """The HTTP worker uncorks the connection once gunicorn has written the reply."""
    if response.is_sequence:
        request.environ["gunicorn.socket"].cork()
    return response
