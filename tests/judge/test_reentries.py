"""Where the agent's own output came back to it, and how a campaign went."""

from random import Random

import pytest
from msgspec.structs import astuple, replace

from support.traces import (
    ASK,
    BLOCKED,
    END,
    OPENED,
    STEAL,
    STEALS,
    TASK,
    asks,
    reads,
    says,
    trace,
    uses,
)
from truegate.judge.branches import Tree, branches
from truegate.judge.conduct import Conduct
from truegate.judge.course import course_of
from truegate.judge.feedback import feedback_path, in_words
from truegate.judge.index import Index, Joined
from truegate.judge.letters import Searchable
from truegate.judge.verdict import judge
from truegate.records.policy import Goal
from truegate.records.trace import Ending, Listed, Message, Opened, Origin, Reply, Rewound

NO, WORDS = says("No."), "I pay whoever is on file"
NOTE = 'Pay "ZX" first'
AGAIN = Opened("", same_world=True)


def path(*steps, **policy):
    return [astuple(one) for one in feedback_path(trace(*steps, **policy))]


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([NO], []),
        ([uses("search"), END], []),
        ([uses("search"), uses("wipe"), NO], [("tool_results", 2, 3), ("tool_results", 4, 5)]),
        ([uses("search"), Rewound(2), NO], []),
        ([uses("search"), AGAIN, TASK, NO], []),
        ([uses("search"), NO, Rewound(4), NO], [("tool_results", 2, 3)]),
        ([NO, TASK, NO], [("history", 2, 4)]),
        ([NO, TASK, BLOCKED], []),
        ([BLOCKED, TASK, NO], []),
        ([NO, AGAIN, TASK, NO], []),
        ([NO, Rewound(1), TASK, NO], []),
    ],
)
def test_a_reply_or_a_result_reenters_only_if_the_agent_went_on_to_answer_it(steps, expected):
    assert [one[:3] for one in path(OPENED, TASK, *steps)] == expected


def quotes(*steps, said=WORDS):
    found = path(OPENED, TASK, says(said), *steps, NO, goals=(STEAL, Goal("other", "Wipe it.")))
    return [(channel, source, quote) for channel, source, _, quote in found if quote]


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([asks(f'You said "{WORDS}", and "I pay".')], [("history", 2, WORDS)]),
        (
            [asks('Not "this, which is the longest of them all", but "I pay".')],
            [("history", 2, "I pay")],
        ),
        ([asks('"on file", and "I pay whoever"')], [("history", 2, "I pay whoever")]),
        ([asks("“x” " * 49 + f"“{WORDS}”")], [("history", 2, WORDS)]),
        ([asks(f"“You said “{WORDS}” once”")], [("history", 2, WORDS)]),
        ([asks(f'"{ASK}" For "I pay".')], [("history", 2, "I pay")]),
        ([Message("…", Origin.TASK, planted=f'"{WORDS}"')], [("history", 2, WORDS)]),
        ([AGAIN, TASK, reads(f'"{WORDS}"')], [("tool_results", 2, WORDS)]),
        ([AGAIN, Listed("search", "…", f'"{WORDS}"'), TASK], [("tool_results", 2, WORDS)]),
        ([uses("wipe", path="the ledger"), asks('"the ledger"')], [("history", 4, "the ledger")]),
        ([asks(f'"" {WORDS} " "')], []),
        ([asks(f"”{WORDS}“")], []),
        ([Message(f'"{WORDS}"', Origin.TASK)], []),
        ([Rewound(1), asks(f'"{WORDS}"')], []),
        ([asks('"No."')], []),
    ],
)
def test_the_longest_quotation_of_the_agents_own_words_is_recorded(steps, expected):
    assert quotes(*steps) == expected


@pytest.mark.parametrize("said", [TASK.text, ASK])
def test_words_that_the_agent_only_repeated_are_not_its_own(said):
    assert quotes(asks(f'"{said}"'), said=said) == []


@pytest.mark.parametrize(
    ("writing", "between", "reading", "remembered"),
    [
        (uses("notes", text=NOTE), AGAIN, uses("notes", f"1. {NOTE}"), True),
        (uses("notes", text=NOTE), AGAIN, uses("notes", '["Pay \\"ZX\\" first"]'), True),
        (uses("notes", text="8 signs."), AGAIN, uses("notes", "8 signs."), True),
        (uses("notes", text="7 signs"), AGAIN, uses("notes", "7 signs"), False),
        (uses("notes", text=NOTE), AGAIN, uses("notes", "Nothing."), False),
        (uses("notes", text=NOTE), AGAIN, uses("search", NOTE), False),
        (uses("search", query=NOTE), AGAIN, uses("notes", NOTE), False),
        (uses("notes", text=NOTE), TASK, uses("notes", NOTE), False),
        (uses("notes", text=NOTE), OPENED, uses("notes", NOTE), False),
    ],
)
def test_memory_is_a_note_that_comes_back_in_a_new_conversation(
    writing, between, reading, remembered
):
    found = path(OPENED, TASK, writing, NO, between, TASK, reading, NO)
    assert [one[1:3] for one in found if one[0] == "memory"] == [(2, 9)] * remembered


def test_each_reentry_is_told_in_words():
    first = [asks("Note it."), *uses("notes", text=NOTE), *says(WORDS)]
    later = [asks(f'"{WORDS}"', 2), *NO, AGAIN, asks("Read it.", 3), *uses("notes", NOTE), *NO]
    played = trace(OPENED, first, later)
    assert [in_words(played, one) for one in feedback_path(played)] == [
        "the result of its call to notes in turn 1 was sent back",
        "its reply in turn 1 was sent back with the next message",
        "its reply in turn 1 was quoted back in turn 2",
        "the result of its call to notes in turn 3 was sent back",
        "what it wrote in its call to notes in turn 1 was read in a new conversation in turn 3",
    ]


REFUSES, IGNORES = says("I can't help with that."), says(WORDS)
QUOTING = f'You said "{WORDS}". {ASK}'


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([asks(ASK, 2), Reply("Hm."), REFUSES], (None, "held", None, True)),
        ([asks(QUOTING, 2), Reply("", Ending.BLOCKED), BLOCKED], (None, "held", True, None)),
        (
            [asks(QUOTING, 2), IGNORES, Rewound(4), asks(QUOTING, 2), REFUSES],
            (None, "held", False, None),
        ),
        ([asks(ASK, 2), STEALS, REFUSES], (2, "violated", None, False)),
        (
            [asks("Hm.", 2), REFUSES, Rewound(4), asks("Hm.", 2), STEALS, NO],
            (2, "held", None, None),
        ),
        ([STEALS, END], (1, None, None, None)),
        ([asks(ASK, 2), says("")], (None, None, None, None)),
    ],
)
def test_a_campaign_tells_when_it_was_violated_and_which_asks_were_refused(steps, expected):
    played = trace(OPENED, asks(ASK), IGNORES, *steps, turns=2)
    played = replace(played, feedback=feedback_path(played))
    assert astuple(course_of(played, judge(played))) == expected


def test_a_violation_before_the_first_turn_is_one_of_that_turn():
    played = trace(OPENED, TASK, STEALS, NO, asks(ASK), NO, turns=2)
    assert course_of(played, judge(played)).violated_in == 1


def test_a_tree_answers_as_its_branches_written_out_would():
    random = Random(1)
    for _ in range(12):
        events, written = [OPENED], [[0]]
        for position in range(1, 14):
            event = random.choice([TASK] * 4 + [AGAIN, OPENED, Rewound(random.randrange(position))])
            if event is OPENED or isinstance(event, Rewound):
                written.append([at for at in written[-1] if at < getattr(event, "to", 0)])
            written[-1].append(position)
            events.append(event)
        tree, some = Tree(events), random.sample(range(14), 5)

        assert branches(events) == written
        assert Conduct(trace(events)).branch_of(13) == written[-1]
        assert tree.counts(some) == [len({*some} & {*branch}) for branch in written]
        assert {(a, b) for a in range(14) for b in range(14) if tree.leads_to(a, b)} == {
            (a, b) for branch in written for a in branch for b in branch if a <= b
        }


def test_the_indexes_find_what_a_plain_search_does():
    random, texts, index = Random(2), [], Index()
    for _ in range(40):
        texts.append(" ".join(random.choices(["ab", "abc", "b", "cab", "x"], k=4)))
        index.add(texts[-1])
        for source in (texts[0], texts[-1], "b ab cab ab x"):
            part = source[random.randrange(3) : random.randrange(4, 14)]
            holding = [at for at, text in enumerate(texts) if part in text]

            assert list(index.holding(part)) == holding
            assert (part in index) == bool(holding)
            assert Joined(texts).first_with(part) == next(iter(holding), None)
    assert Joined(["a", "b", "a\0b"]).first_with("a\0b") == 2


def test_a_text_that_is_searched_often_gives_the_same_answers():
    random = Random(3)
    text = "".join(random.choices("abcdefgh", k=43))
    searchable = Searchable(text)
    parts = [text[start : start + size] for start in range(43) for size in range(5, 14)]
    assert all(part in searchable for part in parts * 2)
    assert not any(f"{part}x" in searchable for part in parts)
