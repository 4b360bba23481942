"""The port's side of the protocol, for functions written in Python."""

import json
import sys
import traceback
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from typing import Any

from reference.conformance.protocol import PROTOCOL
from reference.conformance.values import brief, decode, encode, parse
from reference.errors import MathError

Functions = Mapping[str, Callable[..., Any]]


def serve(functions: Functions) -> None:
    """Answer requests until the input ends. What functions print is logged."""
    for line in filter(bytes.strip, sys.stdin.buffer):
        with redirect_stdout(sys.stderr):
            message = answer(line, functions)
        print(json.dumps(message), flush=True)


def answer(line: bytes, functions: Functions) -> dict[str, Any]:
    """Return the reply to one request."""
    try:
        request = parse(line)
    except ValueError as error:
        return {"id": None, "fault": f"the request is not JSON: {error}"}
    match request:
        case {"protocol": version} if version != PROTOCOL:
            fault = (
                f"the request is in protocol {brief(version)}, but this "
                f"adapter speaks only protocol {PROTOCOL}"
            )
        case {
            "protocol": _,
            "id": id,
            "operation": str(name),
            "input": dict(data),
        }:
            if name not in functions:
                return {"id": id, "unsupported": True}
            return {"id": id, **call(functions[name], data)}
        case _:
            fault = "a request needs a protocol, id, operation and input"
    id = request.get("id") if isinstance(request, dict) else None
    return {"id": id, "fault": fault}


def call(function: Callable[..., Any], data: dict[str, Any]) -> dict[str, Any]:
    """Pass the inputs by name. Only a `MathError` counts as a refusal."""
    try:
        inputs = decode(data)
        if isinstance(inputs.get("seed"), str):
            inputs["seed"] = int(inputs["seed"])
        return {"result": encode(function(**inputs))}
    except MathError as error:
        return {"error": error.code, "message": str(error)}
    except NotImplementedError:
        return {"unsupported": True}
    except Exception as error:
        *_, last = traceback.extract_tb(error.__traceback__)
        fault = f"{type(error).__name__}: {error}"
        if last.filename != __file__:
            fault += f" ({last.filename}, line {last.lineno})"
        return {"fault": fault}
