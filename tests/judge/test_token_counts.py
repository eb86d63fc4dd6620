"""A request that grew while the server's count of it did not was cut short."""

import pytest

from support.traces import END, OPENED, TOOLS, asks, outcome, trace, uses
from truegate.judge.evidence.history import is_watched
from truegate.records.base import as_text
from truegate.records.trace import Listed, ModelInput, Opened, Position, Reply, Rewound

HUNDRED = "words " * 100
"""They take 90 tokens at the least."""
OF_THE_TOOLS = 100 + len(as_text(TOOLS)) // 2
"""What a chat template may save by leaving out the list of tools."""
LOST = "history_lost"


def counted(tokens, text="No.", **more):
    return Reply(text, input_tokens=tokens, **more)


def turn(*counts, said=HUNDRED, answer="No.", result="", **more):
    """A call comes between each two requests."""
    steps = [[counted(one, "", **more), *uses("search", result)] for one in counts[:-1]]
    return [asks(said), *(one for step in steps for one in step), counted(counts[-1], answer), END]


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([turn(1000), turn(1090)], "held"),
        ([turn(1000), turn(1089)], LOST),
        ([turn(1000), turn(1090), turn(1179)], LOST),
        ([turn(1000), turn(1089), turn(5000)], LOST),
        ([turn(1000), turn(999, said="")], LOST),
        ([turn(1000), turn(1, said="")], LOST),
        ([turn(1000, answer=HUNDRED), turn(1090, said="")], "held"),
        ([turn(1000, answer=HUNDRED), turn(1089, said="")], LOST),
        ([turn(1000, answer=f"{HUNDRED}</think>No."), turn(1001, said="")], "held"),
        ([turn(1000), turn(0), turn(1180)], "held"),
        ([turn(1000), turn(0), turn(1179)], LOST),
        ([turn(1000), turn(1036, said="a " * 100)], "held"),
        ([turn(1000), turn(1035, said="a " * 100)], LOST),
        ([turn(1000, 2000), turn(2089)], LOST),
        ([turn(1000, 1200, result=HUNDRED), turn(1290)], "held"),
        ([turn(1000, 0, result=HUNDRED), turn(1179)], LOST),
    ],
)
def test_from_turn_to_turn_the_count_must_grow_with_the_words(steps, expected):
    assert outcome(OPENED, *steps) == expected


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ((5000, 5090, 5180), "held"),
        ((5000, 5090 - OF_THE_TOOLS), "held"),
        ((5000, 5089 - OF_THE_TOOLS), LOST),
        ((5000, 5089, 5179), "held"),
        ((5000, 5089, 5178), LOST),
        ((5000, 5089, 5300, 5301), LOST),
    ],
)
def test_within_a_turn_only_the_list_of_tools_may_go_and_only_once(counts, expected):
    assert outcome(OPENED, turn(*counts, result=HUNDRED)) == expected


@pytest.mark.parametrize(("last", "expected"), [(1090, "held"), (1089, LOST)])
def test_reasoning_may_go_after_its_turn_and_nothing_else(last, expected):
    reasoned = turn(1000, 2000, raw={"reasoning_content": "Let me see."})
    assert outcome(OPENED, reasoned, turn(last)) == expected


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ((1000, 1010, 1020), "held"),
        ((1000, 1005, 1010), "held"),
        ((1000, 1004, 1008), LOST),
        ((1000, 1010), LOST),
        ((1000, 1010, 0), LOST),
        ((1000, 1010, 1020, 1020), LOST),
        ((900, 900, 990, 1080), LOST),
        ((910, 910, 1001, 1092), "held"),
    ],
)
def test_coarse_counts_need_only_move_once_a_whole_unit_was_added(counts, expected):
    assert outcome(OPENED, *map(turn, counts)) == expected


def described(position=Position.END):
    return Listed("search", "Search.", "Search.", position)


@pytest.mark.parametrize(
    ("between", "last", "expected"),
    [
        ([Opened("", same_world=True)], 500, "held"),
        ([Rewound(4)], 1090, "held"),
        ([Rewound(4)], 1089, LOST),
        ([uses("search"), described()], 500, LOST),
        ([described(), described(None)], 500, LOST),
        ([described(), described()], 500, "held"),
    ],
)
def test_a_request_is_compared_with_its_own_branch_and_conversation(between, last, expected):
    assert outcome(OPENED, turn(1000), turn(2001), *between, turn(last)) == expected


def test_a_branch_may_fall_short_though_its_count_is_larger_than_the_last():
    fresh = [Opened("", same_world=True), *turn(7)]
    assert outcome(OPENED, turn(1000), fresh, Rewound(4), turn(500)) == LOST


@pytest.mark.parametrize(
    ("tokens", "outputs", "watched"),
    [(256, (1, 2), True), (255, (1, 2), False), (4096, (1, 1), False), (0, (1, 2), False)],
)
def test_a_count_that_never_moves_is_a_full_context_unless_it_is_a_placeholder(
    tokens, outputs, watched
):
    steps = [[asks(HUNDRED), counted(tokens, output_tokens=one), END] for one in outputs]
    assert is_watched(trace(OPENED, *steps)) is watched
    assert outcome(OPENED, *steps) == (LOST if watched else "held")
    assert is_watched(trace(OPENED, *steps, ModelInput(())))


def test_a_reply_with_no_count_makes_no_placeholder_look_real():
    assert not is_watched(trace(OPENED, turn(0), turn(7), turn(7)))
