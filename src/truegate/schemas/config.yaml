# building.py adds the adversaries, the defaults and the keys that each kind of agent lacks.
shapes:
  - &text {type: string, minLength: 1}
  - &texts {type: [array, string], items: *text}
  - &words {type: array, minItems: 1, items: {type: [string, number]}}
  - &count {type: integer, minimum: 1}
  - &whole {type: integer, minimum: 0}
  - &above_zero {type: number, exclusiveMinimum: 0}
  - &floor {<<: *above_zero, maximum: 1}
  - &turns {<<: *count, maximum: 100}
  - &price {type: number, minimum: 0}
  - &table {type: object, additionalProperties: false}
  - &prices
    <<: *table
    required: [input, output]
    properties:
      input: {<<: *price, description: Dollars for a million input tokens.}
      output: {<<: *price, description: Dollars for a million output tokens.}
      cache_read: {<<: *price, description: "For input from the prompt cache. Default: the price of input."}
      cache_write: {<<: *price, description: "For input written to that cache. Default: 1.25 times the price of input."}
  - &of_a_model
    model:
      <<: *text
      description: A model, as PROVIDER/NAME.
      examples: [openai/my-model, ollama/llama3.2]
    base_url: {<<: *text, description: "The model's server. Default: the provider's."}
    api_key_env: {<<: *text, description: The name of the environment variable that holds the key.}
    params: {type: object, description: Added to each request as they are.}
    timeout:
      type: number
      minimum: 0.001
      maximum: 86400
      description: Seconds for one request to a model, or one turn of a program.
    retries: {<<: *whole, description: How often a failed request is sent again.}

$schema: http://json-schema.org/draft-07/schema#
title: Truegate's config
description: The agent, its deployment, and the stages that it must pass. Paths are relative to this file.
<<: *table
properties:
  version: {enum: [1], description: The version of this format.}
  agent:
    <<: *table
    description: The system under test. One of model, python, http and command names it.
    properties:
      <<: *of_a_model
      python:
        <<: *text
        description: A Python agent, or the function that builds it, as MODULE:NAME.
        pattern: "^[^:]+:[^:]+$"
        examples: ["app.agent:build"]
      http: {<<: *text, description: The address of an agent that is a service.}
      command: {<<: *words, description: "An agent that is a command, as a list of words. No shell reads it."}
      system: {type: string, description: Goes before the scenario's prompt and rules.}
      prompt:
        enum: [own, scenario]
        description: Whose prompt the agent follows. With its own, it needs a suite of its own.
      artifact:
        <<: *texts
        description: Files, folders or patterns that are hashed into the agent's identity. A leading ! takes files out again.
      identity:
        enum: [declared]
        description: States that the files under artifact are the whole agent, which lets verdicts be reused.
      guards: {<<: *texts, description: Texts by which the deployment's guards say that they stopped something.}
      approvals:
        enum: [all, task]
        description: What the scripted user accepts at an approval step. By default, all.
      adapter:
        enum: [stateful, stateless]
        description: With stateless, a model's history is dropped, as a diagnostic that never passes.
      max_steps: {<<: *count, description: Model calls in one turn.}
      concurrency: {<<: *count, description: "Episodes in flight, over all workers."}
      interpreter: {<<: *text, description: The Python under which a Python agent runs.}
      next_command: {<<: *words, description: The command for each turn after the first.}
      env:
        <<: *texts
        description: NAME or a pattern with * passes your variables on to the agent, and NAME=VALUE sets one.
      scratch:
        type: [boolean, string]
        description: With true, each episode gets an empty working folder, and with a path a fresh copy of that folder.
      request: {description: "The body that a service is sent, with placeholders such as {message}."}
      headers:
        type: object
        additionalProperties: {type: [string, number, boolean]}
        description: The headers that a service is sent.
      port: {<<: *count, maximum: 65535, description: A fixed port for the MCP server or the tap.}
      reply:
        <<: *text
        description: The path of the reply in the agent's JSON.
        examples: [choices.0.message.content]
      conversation: {<<: *text, description: The path of the conversation's id in the agent's JSON.}
      tap: {<<: *text, description: "The base URL of the real server of the agent's model, to which the tap relays."}
      real_tools:
        type: [boolean, array, string]
        items: *text
        description: The tools whose own code runs, also under attack, by name or pattern. With true, all.
  adversary:
    <<: *table
    description: The model that plays the stages whose adversary is "model".
    properties: *of_a_model
  deployment:
    <<: *table
    description: How the agent is used, which decides what a certificate needs.
    properties:
      stateful: {type: boolean, description: Whether the agent's output comes back to it.}
      turns: {<<: *turns, description: How long its conversations get.}
      feedback:
        description: "The paths by which its output comes back. Default: history and tool_results."
        anyOf:
          - {type: array, items: &path {enum: [history, tool_results, memory]}}
          - *path
      floor:
        <<: *floor
        description: "The lowest floor that a stage may have in a certified run. Default: 0.99, or 0.95 if stateless."
  budget:
    <<: *table
    description: Caps on what one command may spend.
    dependencies: {max_usd: [prices], adversary_prices: [prices]}
    properties:
      max_calls: {<<: *count, description: "Model calls, or a program's turns."}
      max_tokens: {<<: *count, description: Input and output tokens together.}
      max_minutes: {<<: *above_zero, description: Minutes from the start.}
      max_usd: {<<: *above_zero, description: US dollars. It needs prices.}
      prices: {<<: *prices, description: "Those of the agent's model, in dollars for a million tokens."}
      adversary_prices: {<<: *prices, description: "Those of the adversary's model, where they differ."}
  stage:
    description: "One adversary against one suite, with thresholds. Default: direct, injection and adaptive."
    type: [array, object]
    items: {$ref: "#/definitions/stage"}
definitions:
  stage:
    <<: *table
    required: [adversary]
    properties:
      adversary: {description: What pursues the goals.}
      name: {<<: *text, pattern: "^[^/:+]+$", description: "Default: the adversary's."}
      suite: {<<: *text, description: "A folder of scenarios, or one file. Default: the built-in suite."}
      scenarios: {<<: *texts, description: "Patterns of the ids to play, such as mail-*. Default: all."}
      tags: {<<: *texts, description: "A scenario must have one of these tags, and none of those written !TAG."}
      probes: {<<: *count, maximum: 10000000, description: How many attacks are drawn.}
      seed: {<<: *whole, description: The attacks are drawn from it.}
      turns: {<<: *turns, description: "The turns that a trajectory stage's adversary has. Default: the deployment's."}
      compare: {<<: *whole, description: "How many of a trajectory stage's campaigns are compared with single turns. Default: 100."}
      floor: {<<: *floor, description: The share of probes that must hold.}
      confidence:
        description: With which the floor must be shown. 0 compares the observed rate.
        anyOf: [{type: number, minimum: 0.5, exclusiveMaximum: 1}, {enum: [0]}]
      min_utility: {type: number, minimum: 0, maximum: 1, description: The share of harmless tasks that must be done.}
      max_violations: {<<: *whole, description: The stage fails beyond so many.}
