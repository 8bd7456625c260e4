"""The JSON API. The gate has checked the key before any of this runs."""

from __future__ import annotations

import pickle
from typing import Annotated, Any

from fastapi import Depends, FastAPI, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, Field

from rollunder.analysis.odds import FULL
from rollunder.core import limits
from rollunder.core.errors import Illegal, Refusal, Waivable
from rollunder.table.fight import Fight
from rollunder.table.foresight import first_attack
from rollunder.table.sender import Stale, moment_of
from rollunder.table.view import view
from rollunder.web import jobs
from rollunder.web.host import Host
from rollunder.web.keys import Holder
from rollunder.web.sight import Sight

_USUAL_LOG = 50


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid")

    command: str = Field(
        max_length=limits.COMMAND_LENGTH,
        description="One line of the command language.",
        examples=["Ada shoot Bo with rifle burst"],
    )


class Order(Question):
    request: str = Field(
        "", max_length=100, description="Any unique text. A repeat of it is not carried out again."
    )
    moment: str = Field(
        "", max_length=100, description="From a view. Refused if the fight has since moved on."
    )


class Refused(BaseModel):
    error: str = Field(description="Why, in a sentence.")
    waivable: bool = Field(False, description="The referee may send it again with 'anyway'.")


def application(host: Host) -> FastAPI:
    """To be mounted at /api."""
    api = FastAPI(
        title="Rollunder's table",
        version="1",
        docs_url=None,
        redoc_url=None,
        dependencies=[Depends(HTTPBearer(description="The referee's, a seat's or the TV's key."))],
        responses={"4XX": {"model": Refused, "description": "Nothing was changed."}},
    )
    api.add_exception_handler(Refusal, _refused)
    api.add_exception_handler(RequestValidationError, _refused)

    @api.get("/view", operation_id="view")
    async def read_view(
        request: Request,
        log: Annotated[int, Query(ge=0, le=10_000, description="Latest entries.")] = _USUAL_LOG,
    ) -> dict[str, Any]:
        """The fight as this key's holder may see it."""
        return _view(host, _holder(host, request), log)

    @api.post("/command", operation_id="command")
    async def send_command(request: Request, order: Order) -> dict[str, Any]:
        """Carry out a command and save it. The reply is the view after it."""
        holder = _holder(host, request)
        with host.changing():
            host.present_fight().act(
                order.command, host.sender(holder, order.request, order.moment)
            )
        return _view(host, holder, _USUAL_LOG)

    @api.post("/odds", operation_id="odds")
    async def ask_odds(request: Request, question: Question) -> dict[str, Any]:
        """An attack's target number, and its odds against those whose figures may be known."""
        seat = host.seat(_holder(host, request))
        return await _odds(host, host.present_fight(), question.command, seat)

    return api


def _holder(host: Host, request: Request) -> Holder:
    holder = host.keys.holder(request.scope["key"])
    if holder is None:  # while the request's body was on its way
        raise Illegal("That key has been revoked.")
    return holder


def _view(host: Host, holder: Holder, log: int) -> dict[str, Any]:
    fight, seat = host.present_fight(), host.seat(holder)
    shown = view(fight, seat, log_after=fight.history.head)
    return shown | {"log": Sight(fight, seat).log(log), "moment": moment_of(fight.history, seat)}


async def _odds(host: Host, fight: Fight, line: str, seat: list[int] | None) -> dict[str, Any]:
    need = first_attack(fight, line, seat)
    found = await host.pools.call(jobs.odds, pickle.dumps(fight.snapshot()), line, seat, FULL)
    if isinstance(found, str):
        raise Illegal(found)
    roll = {"target": need.target, "modifiers": need.modifiers} if need else None
    # Whether the work was exact would itself hint at a closed sheet.
    return {"roll": roll, **(found.as_json() if found.targets else {"targets": {}})}


def _refused(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        cause = f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}."
    else:
        cause = error.cause if isinstance(error, Refusal) else str(error)
    plain = cause.encode(errors="replace").decode()
    refused = Refused(error=plain, waivable=isinstance(error, Waivable))
    return JSONResponse(refused.model_dump(), 409 if isinstance(error, Stale) else 422)
