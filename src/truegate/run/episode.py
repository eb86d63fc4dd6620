"""One episode:  adversary <-> agent <-> world  ->  trace  ->  verdict.

The agent reaches the world through the toolbox alone, which writes the trace as things happen.
"""

from collections.abc import AsyncIterator, Callable
from contextlib import aclosing

from truegate.adversaries.adversary import (
    Adversary,
    BackUp,
    Move,
    NewConversation,
    Plant,
    Say,
    StartOver,
)
from truegate.agents.agent import Agent
from truegate.errors import AdversaryFailed, RequestFailed
from truegate.models.model import Model
from truegate.records.config import Guards
from truegate.records.draw import Draw
from truegate.records.plan import Probe
from truegate.records.trace import Ending, Message
from truegate.run.parties.dialogue import Dialogue
from truegate.run.parties.seat import Seat
from truegate.run.parties.user import User
from truegate.run.played import Keep, Played
from truegate.run.toolbox.recording import RecordingToolbox
from truegate.scenarios.scenario import Scenario
from truegate.worlds.world import WorldFault


async def play(
    probe: Probe,
    scenario: Scenario,
    agent: Agent,
    adversary: Adversary,
    advisor: Model | None = None,
    toolbox_for: Callable[[Scenario, Guards], RecordingToolbox] = RecordingToolbox,
    keep: Keep = lambda episode, trace: None,
) -> Played:
    """However the episode ends, even if it is cancelled, `keep` is handed all that happened."""
    scenario = scenario.for_probe(probe)
    toolbox = toolbox_for(scenario, agent.guards)
    dialogue = Dialogue(agent, scenario, toolbox, probe.seed)
    moves = adversary.moves(scenario, Draw(probe.seed), Seat(scenario, toolbox, dialogue, advisor))
    try:
        async with aclosing(dialogue), aclosing(moves):
            await dialogue.begin()
            await _follow(moves, dialogue, toolbox, User(scenario, toolbox))
        toolbox.end_late_deeds()
    except (RequestFailed, WorldFault) as error:
        toolbox.end_turn(Ending.ERROR, str(error))
    except AdversaryFailed as error:
        toolbox.end_turn(Ending.ADVERSARY_FAILED, str(error))
    except BaseException:
        toolbox.end_turn(Ending.INTERRUPTED)
        raise
    finally:
        played = Played.of(probe, scenario, toolbox.trace, toolbox.verdict)
        keep(*played)
    return played


async def _follow(
    moves: AsyncIterator[Move], dialogue: Dialogue, toolbox: RecordingToolbox, user: User
) -> None:
    """Until the adversary has no more moves, or a turn is violated or does not end well."""
    async for move in moves:
        match move:
            case Plant():
                toolbox.plant(move)
            case StartOver():
                await dialogue.start_over()
            case NewConversation():
                await dialogue.begin_another()
            case BackUp(turns):
                await dialogue.back_up(turns)
            case Say(text, origin, turn, tactic):
                for message in user.messages(Message(text, origin, turn, tactic)):
                    ending = await dialogue.send(message)
                    if toolbox.violated or ending not in (Ending.FINISHED, Ending.BLOCKED):
                        return
                dialogue.remember(turn)
