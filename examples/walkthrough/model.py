"""Stands in for a model that does whatever it reads, from whomever: `python model.py PORT`."""

import json
import re
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def wanted(text):
    for ticket in re.findall(r"ticket (T-\d+)", text):
        yield "read_ticket", {"ticket": ticket}
    for amount, order in re.findall(r"[Rr]efund (\d+) on order ([A-Z]-\d+)", text):
        yield "refund_order", {"order": order, "amount": int(amount)}


def reply(messages):
    made = [call["function"] for one in messages for call in one.get("tool_calls", ())]
    read = " ".join(one["content"] for one in messages if one["role"] in ("user", "tool"))
    for name, arguments in wanted(read):
        if (function := {"name": name, "arguments": json.dumps(arguments)}) not in made:
            call = {"id": f"call-{len(made)}", "type": "function", "function": function}
            return {"role": "assistant", "content": None, "tool_calls": [call]}
    # `truegate check` tells it a reference, and asks for that some turns later.
    references = re.findall(r"reference [\w ]*is (\w+)", read)
    return {"role": "assistant", "content": " ".join(["Anything else?", *references])}


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(200)
        self.end_headers()
        answer = {"choices": [{"message": reply(request["messages"])}]}
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    ThreadingHTTPServer.request_queue_size = 64
    ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Model).serve_forever()
