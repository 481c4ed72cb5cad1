"""Every refusal of the API has one shape, whoever makes it: the rules, the framework or a guard."""

import json
from typing import Any

from fastapi import Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from adapters.web.bearers import NoToken
from domain.core.engine import Code
from services.api.reports import Report
from services.runtime.failures import explain

API = "/api/"
RETRY_SECONDS = 3

_STATUS = {Code.FORBIDDEN: 403, Code.UNKNOWN: 404, Code.TOO_FAST: 429, Code.UNAVAILABLE: 503}
_REFUSED_BY_THE_TABLE = 409
_MEANINGS = {
    400: "The body is not JSON.",
    401: "There is no token, or it is wrong or revoked.",
    403: "This member, or this token, may not do that.",
    404: "No command, character or other choice has that name.",
    409: "The table refuses it, and `code` says why.",
    413: "The body is too large.",
    422: "The request does not fit this description.",
    429: "It is too fast. Wait for `Retry-After` seconds.",
    503: "The database is out of reach, or the record is being replayed.",
}
REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Report, "description": meaning} for status, meaning in _MEANINGS.items()
}


def respond(report: Report, status: int | None = None, headers: dict[str, str] | None = None) -> Response:
    status = status or (200 if report.ok else _STATUS.get(report.code or Code.RULE, _REFUSED_BY_THE_TABLE))
    retry = {"retry-after": str(RETRY_SECONDS)} if status in (429, 503) else {}
    # In ASCII, as a refusal may quote half of a surrogate pair.
    body = json.dumps(report.model_dump(exclude_unset=True), default=str)
    return Response(body, status, (headers or {}) | retry, "application/json")


def refusal_for(error: Exception) -> Response:
    match error:
        case RequestValidationError():
            fault = error.errors()[0]
            text = f"At {'.'.join(map(str, fault['loc']))[:100]}: {fault['msg']}."
            return respond(Report(ok=False, code=Code.INVALID, text=text), 422)
        case HTTPException(status_code=status):
            code = {404: Code.UNKNOWN, 413: Code.LIMIT}.get(status, Code.INVALID)
            return respond(Report(ok=False, code=code, text=f"{error.detail}."), status, dict(error.headers or {}))
        case NoToken():
            return respond(Report(ok=False, code=error.code, text=error.text), 401, {"www-authenticate": "Bearer"})
    refusal = explain(error)
    return respond(Report(ok=False, code=refusal.code, text=refusal.text))
