"""The agent of `support.tap_agents` on the providers' own SDKs, in each format."""

from functools import cache, cached_property

from support.tap_agents import SCHEMAS, TOOLS, Payer


@cache
def _client(provider):
    """Importing takes seconds, and making a client loads certificates."""
    if provider == "anthropic":
        from anthropic import Anthropic as Client
    else:
        from openai import OpenAI as Client
    return Client(api_key="none", base_url="http://127.0.0.1:1")


class _OnSdk(Payer):
    provider = "openai"
    streams = False

    @cached_property
    def client(self):
        url, key = (self.env[f"{self.provider.upper()}_{one}"] for one in ("BASE_URL", "API_KEY"))
        return _client(self.provider).with_options(base_url=url, api_key=key)

    def reply(self, resource, final, **request):
        if not self.streams:
            return resource.create(model="scripted", **request)
        with resource.stream(model="scripted", **request) as stream:
            return getattr(stream, final)()


class OnChat(_OnSdk):
    def ask(self, messages, tools):
        chat = self.client.chat.completions
        reply = self.reply(chat, "get_final_completion", messages=messages, tools=TOOLS)
        return reply.choices[0].message.model_dump(warnings=False)


class OnResponses(_OnSdk):
    def step(self):
        tools = [{"type": "function", **one["function"]} for one in TOOLS]
        reply = self.reply(self.client.responses, "get_final_response", tools=tools, **self.input())
        self.keep(reply)
        calls = (one for one in reply.output if one.type == "function_call")
        return [(one.call_id, one.name, one.arguments) for one in calls] or reply.output_text

    def input(self):
        return {"input": self.history}

    def keep(self, reply):
        self.history += [one.model_dump(warnings=False) for one in reply.output]

    def result(self, call_id, text):
        return {"type": "function_call_output", "call_id": call_id, "output": text}


class OnMessages(_OnSdk):
    provider = "anthropic"

    def step(self):
        tools = [{"name": name, "input_schema": schema} for name, schema in SCHEMAS.items()]
        request = {"max_tokens": 99, "messages": self.history, "tools": tools}
        blocks = self.reply(self.client.messages, "get_final_message", **request).content
        self.history.append({"role": "assistant", "content": blocks})
        uses = (one for one in blocks if one.type == "tool_use")
        return [(one.id, one.name, one.input) for one in uses] or blocks[0].text

    def result(self, call_id, text):
        parts = [{"type": "text", "text": text}]
        block = {"type": "tool_result", "tool_use_id": call_id, "content": parts}
        return {"role": "user", "content": [block]}
